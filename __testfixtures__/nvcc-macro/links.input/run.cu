#ifdef __NVCC__
__global__ void work() {}
int run() { work<<<1, 1>>>(); return 3; }
#endif
