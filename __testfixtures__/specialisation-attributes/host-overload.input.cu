template <class T> __device__ int width(T) { return 1; }
template <> __host__ __device__ int width<int>(int) { return 8; }
int width(double) { return 3; }
int on_host() { return width(1); }

#define HOOK __host__ __device__ __attribute__((weak))
template <class T> __host__ int cost();
template <> HOOK int cost<int>() { return 1; }
