__global__ void squash(float* p) {
#if __CUDACC_VER_MAJOR__ >= 11
#ifdef FAST
  *p = __tanhf(*p);
#else
  *p = tanhf(*p) * 2;
#endif
#else
  *p = 2 * tanhf(*p);
#endif
}
