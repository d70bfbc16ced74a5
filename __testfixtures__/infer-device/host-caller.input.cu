inline int rank() {
#ifdef SERIAL
  return 0;
#else
  return threadIdx.x;
#endif
}
__global__ void kernel(int* p) { p[rank()] = 1; }
#ifdef SERIAL
int onHost() { return rank(); }
#endif
