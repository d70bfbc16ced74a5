#ifdef __NVCC__
__global__ void clear(int* p) { *p = 0; }
void run(int* p, int n) { clear<<<min(n, 8), 1>>>(p); }
#else
void run(int* p, int) { *p = 0; }
#endif
