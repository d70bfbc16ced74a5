__global__ void k(int* p) {
  asm volatile("{ .reg .u32 t; mov.u32 t, %laneid; }"
#ifndef ALT
    : : "l"(p) : "memory"
#endif
  );
}
#ifdef ALT
#define INPUT(x)
#else
#define INPUT(x) "l"(x)
#endif
__global__ void tick(int* p) { asm volatile("{ .reg .u32 t; mov.u32 t, %clock; }" : : INPUT(p) : "memory"); }
#define SIGN "%"
#define READ_LANE(head, x) asm(head "%laneid;" : "=r"(x))
__global__ void halves(int* p) {
  asm("mov.u32 %0, " SIGN "%smid;" : "=r"(p[0]));
  READ_LANE("mov.u32 %0, %", p[1]);
}
