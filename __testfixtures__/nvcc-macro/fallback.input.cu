#ifdef __NVCC__
__global__ void fill(int* p) { *p = __viaddmax_s32(*p, 1, 2); }
void run(int* p) { fill<<<1, 1>>>(p); }
#else
void run(int* p) { *p = *p > 1 ? *p + 1 : 2; }
#endif
