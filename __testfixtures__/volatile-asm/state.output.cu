#if defined(__clang__) && defined(__CUDA__)
#define CLANGIFY_VOLATILE volatile
#else
#define CLANGIFY_VOLATILE
#endif
#define LOAD "ld.global.cg.u32 %0, [%1];"
#define BORROW(c) __asm__ CLANGIFY_VOLATILE ("subc.u32 %0, 0, 0;" : "=r"(c))

__global__ void marked(unsigned* p, unsigned x) {
  asm CLANGIFY_VOLATILE("add.cc.u32 %0, %0, %1;" : "+r"(p[0]) : "r"(x));
  asm CLANGIFY_VOLATILE("madc.hi.cc.u32 %0, %1, %1, %0;\n\taddc.u32 %0, %0, 0;" : "+r"(p[1]) : "r"(x));
  BORROW(p[2]);
  asm CLANGIFY_VOLATILE("mov.u32 %0, %%clock;" : "=r"(p[3]));
  asm CLANGIFY_VOLATILE(LOAD : "=r"(p[4]) : "l"(p));
  asm("{\n\tatom.add." "u32 %0, [%1], 1;\n}" : "=r"(p[5]) : "l"(p));
}

__global__ void left(unsigned* p, unsigned x) {
  asm("add.cc.u32 %0, %0, %2;\n\taddc.u32 %1, %1, 0;" : "+r"(p[0]), "+r"(p[1]) : "r"(x));
  asm volatile("addc.u32 %0, 0, 0;" : "=r"(p[2]));
  asm("mov.u32 %0, %%laneid;" : "=r"(p[3]));
  asm("ld.global.nc.u32 %0, [%1];" : "=r"(p[4]) : "l"(p));
  asm(LOAD : "=r"(p[5]) : "l"(p) : "memory");
  asm("add.cc.u32 %0, %0, 1;" : : "r"(x));
}
