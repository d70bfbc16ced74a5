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

__global__ void mark(int* p) {
#if __CUDACC_VER_MAJOR__ >= 11
#if defined(TILED) && defined(TRACE)
  auto thread = threadIdx;
  p[thread.x] = 1;
#endif
  *p = 1;
#else
  *p = 1;
#endif
}

__global__ void trace(int* p) {
#if __CUDACC_VER_MAJOR__ >= 11
#if MODE & 4
  auto thread = threadIdx;
  p[thread.x] = 1;
#endif
  *p = 1;
#else
  *p = 1;
#endif
}
