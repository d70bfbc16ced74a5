__device__ inline float raised(float x, int n) { return pow(x, n); }
__device__ float power(float x, int n) {
#if __CUDACC_VER_MAJOR__ >= 11
  return raised(x, n);
#else
  return powf(x, n);
#endif
}
