#if !(defined(__clang__) && defined(__CUDA__) && defined(__CUDA_ARCH__))
static inline void __cpuidex(int r[4], int leaf, int subleaf) {
  asm volatile("cpuid" : "=a"(r[0]), "=b"(r[1]), "=c"(r[2]), "=d"(r[3]) : "a"(leaf), "c"(subleaf));
}
#endif
bool hasAvx2() { int r[4]; __cpuidex(r, 7, 0); return r[1] >> 5 & 1; }
