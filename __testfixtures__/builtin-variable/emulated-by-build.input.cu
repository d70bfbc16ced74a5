// Also built with g++ -x c++ -include emulation.h.
__global__ void k(int* p) { auto thread = threadIdx; p[thread.x] = 1; }
void run(int* p) {
#ifdef __CUDACC__
  k<<<1, 1>>>(p);
#else
  k(p);
#endif
}
