#if defined(__NVCC__) || (defined(__clang__) && defined(__CUDA__))
#define KERNEL __global__
__device__ int lane() { return threadIdx.x % 32; }
#else
#define KERNEL
#endif

template <class T> KERNEL void clear(T* p) { *p = 0; }
void run(int* p) { clear<int><<<1, 1>>>(p); }
