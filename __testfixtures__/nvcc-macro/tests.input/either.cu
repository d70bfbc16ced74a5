__global__ void scale(float* p) {
#if __CUDACC_VER_MAJOR__ >= 10
  *p = fmaf(*p, 2, 1);
#else
  *p = *p * 2 + 1;
#endif
}
