#if defined(__clang__) && defined(__CUDA__)
#define CLANGIFY_VOLATILE volatile
#else
#define CLANGIFY_VOLATILE
#endif
#define AFTER(operation, r, p) asm(operation " [%1], 1; ld.global.u32 %0, [%1];" : "=r"(r) : "l"(p))
#define LOAD(hint, r, p) asm CLANGIFY_VOLATILE("ld.global." hint ".u32 %0, [%1];" : "=r"(r) : "l"(p))

__global__ void reported(unsigned* p, unsigned x) {
  unsigned unread, sum;
  AFTER("red.global.add.u32", p[0], p);
  asm("cp.async.ca.shared.global [%1], [%2], 4; ld.shared.u32 %0, [%1];" : "=r"(p[1]) : "r"(x), "l"(p));
  asm("ld.volatile.global.u32 %0, [%1];" : "=r"(p[2]) : "l"(p));
  asm("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(p[3]) : "r"(x));
  asm("add.cc.u32 %0, %1, %1;" : "=r"(unread) : "r"(x));
  asm CLANGIFY_VOLATILE("add.cc.u32 %0, %1, 1;" : "=r"(sum) : "r"(x));
  p[4] = sum;
}

__device__ void marked(unsigned* p, unsigned& out, unsigned x) {
  LOAD("cg", p[0], p);
  asm CLANGIFY_VOLATILE("add.cc.u32 %0, %1, %1;" : "=r"(out) : "r"(x));
  asm CLANGIFY_VOLATILE("{ .reg .pred q;\n\tsetp.ne.u32 q, %2, 0;\n\t@q ld.global.u32 %0, [%1]; }" : "+r"(p[1]) : "l"(p), "r"(x));
#if __CUDA_ARCH__ >= 750
  asm CLANGIFY_VOLATILE("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(p[2]) : "r"(x));
#endif
}
