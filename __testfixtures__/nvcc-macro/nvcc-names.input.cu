#ifdef __NVCC__
__global__ void clear(float* p) { __stcs(p, 0.0f); }
#endif
