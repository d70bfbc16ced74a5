#define PTX(text, result, p) asm(text : "=r"(result) : "l"(p))
__device__ int ticket(int* p) {
#if __CUDACC_VER_MAJOR__ >= 11
  int old;
  PTX("atom.add.s32 %0, [%1], 1;", old, p);
  return old;
#else
  return atomicAdd(p, 1);
#endif
}
