__global__ void fill(float* p) { *p = 1; }
#ifndef __CUDACC_RTC__
bool usable(float x) { return isfinite(min(x, 1.f)); }
#endif
