#ifdef __NVCC__
#define DEVICE __device__
#else
#define DEVICE
#endif
DEVICE inline int twice(int x) { return 2 * x; }
#ifdef __NVCC__
__global__ void k(int* p) { *p = twice(*p); }
void run(int* p) { k<<<1, 1>>>(p); cudaDeviceSynchronize(); }
#else
void run(int* p) { *p = twice(*p); }
#endif
