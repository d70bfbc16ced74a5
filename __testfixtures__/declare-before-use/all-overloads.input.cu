template <class T> __device__ T twice(T x) { return scale(x); }
__device__ int scale(int x) { return 2 * x; }
__device__ float scale(float x) { return 2 * x; }
__global__ void run(int* p) { *p = twice(*p); }
