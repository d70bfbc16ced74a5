template <bool Carry> __device__ unsigned add(unsigned a) {
#if __CUDACC_VER_MAJOR__ >= 11
  asm("add.u32 %0, %0, %1;" : "+r"(a) : "n"(Carry));
  return a;
#else
  return a + Carry;
#endif
}
__global__ void run(unsigned* p) { *p = add<true>(*p); }
