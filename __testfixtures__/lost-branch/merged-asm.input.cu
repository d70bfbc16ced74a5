#if __CUDACC_VER_MAJOR__ >= 11
__device__ int ticket(int* p) {
  int old;
  asm("atom.add.s32 %0, [%1], 1;" : "=r"(old) : "l"(p));
  return old;
}
#else
__device__ int ticket(int* p) { return atomicAdd(p, 1); }
#endif
