template <class T> __device__ int width(T) { return 1; }
template <> __host__ __device__ int width<int>(int) { return 8; }
int width(double) { return 3; }
int on_host() { return width(1); }

#define HOOK __host__ __device__ __attribute__((weak))
template <class T> __host__ int cost();
template <> HOOK int cost<int>() { return 1; }

template <int N> __device__ int lanes() { return 1; }
template <> __host__ __device__ int lanes<2>() { return 8; }
template <class T> auto has_lanes(int) -> decltype(lanes<sizeof(T)>(), 'y');
template <class T> long has_lanes(...);
