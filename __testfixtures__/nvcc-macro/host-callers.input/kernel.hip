#ifdef __NVCC__
#define KERNEL __global__
#else
#define KERNEL
#endif
KERNEL void fill(int* p) { *p = 1; }
void run(int* p) {
#ifdef __NVCC__
  fill<<<1, 1>>>(p);
#else
  fill(p);
#endif
}
