struct Law { int e; };
__device__ float power(float e, Law law) {
#if __CUDACC_VER_MAJOR__ >= 11
  return pow(e, law.e);
#else
  return powf(e, law.e);
#endif
}
