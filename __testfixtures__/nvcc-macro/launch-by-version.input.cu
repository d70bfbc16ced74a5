#ifdef __NVCC__
#define KERNEL __global__
#else
#define KERNEL
#endif
KERNEL void fill(int* p) { *p = 1; }
void run(int* p) {
#if defined(__NVCC__) && __CUDACC_VER_MAJOR__ >= 9
  fill<<<1, 1>>>(p);
#else
  fill(p);
#endif
}
