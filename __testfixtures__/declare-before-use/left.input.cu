__device__ int pack(long x) { return 1; }
template <class T> __device__ int packed(T x) { return pack(&x) + pad(x); }
__device__ int none() { return pack(0L); }
__device__ int pack(int* x) { return 2; }
__device__ int pad(int x, int to = 8) { return x + to; }

__global__ void kernel(int* p) { *p = packed(*p); }

__host__ __device__ int width(int) { return 4; }
template <class T> __host__ __device__ int widthOf(T x) { return width(x); }
__host__ __device__ int width(double) { return 8; }
__host__ __device__ int width(int*) { return 0; }
__global__ void measure(int* p) { *p = widthOf(p); }
int onHost() { return widthOf(1.5); }
