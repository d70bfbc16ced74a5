template <class T> concept Small = sizeof(T) <= 4;
template <class T> struct Size { static constexpr bool even = sizeof(T) % 2 == 0; };
#define WHERE(...) requires(__VA_ARGS__)

template <class T> requires(sizeof(T) == 4) __device__ int grouped(T);
template <class T> requires(sizeof(T) == 4) int grouped(T) { return 1; }

template <class T> requires Small<T> && (sizeof(T) > 1) && ::Size<T>::even __device__ T joined(T);
template <class T> requires Small<T> && (sizeof(T) > 1) && ::Size<T>::even T joined(T x) { return x; }

template <class T> requires Small<T> [[nodiscard]] __device__ int kept(T);
template <class T>
  requires Small<T>
[[nodiscard]] int kept(T) { return 3; }

template <class T> WHERE(Small<T>) __device__ int wrapped(T);
template <class T> WHERE(Small<T>) int wrapped(T) { return 4; }

__global__ void use(int* p) { *p = grouped(1) + joined(2) + kept(3) + wrapped(4); }
