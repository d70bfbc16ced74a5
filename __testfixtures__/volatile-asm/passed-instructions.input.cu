#define PTX(text, result, p) asm(text : "=r"(result) : "l"(p))
#define PURE(text, result, x) asm(text : "=r"(result) : "r"(x))
__device__ int ticket(int* p) {
  int old;
  PTX("atom.add.s32 %0, [%1], 1;", old, p);
  PURE("brev.b32 %0, %1;", old, old);
  return old;
}
