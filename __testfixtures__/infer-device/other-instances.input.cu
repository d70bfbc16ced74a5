template <class T> struct Traits { static constexpr int bias = 1; };
template <> struct Traits<float> { static float bias; };
template <class T> T shift(T x) { return x + Traits<T>::bias; }

struct Counted { static int count; };
struct Fixed { static constexpr int count = 1; };
template <class T> int total(T t) { return t.count; }

template <class T> __host__ __device__ T both(T x) { return shift(x) + total(Fixed{}); }
__global__ void run(int* p) { *p = both(*p); }
float onHost() { return shift(1.f) + total(Counted{}); }
