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
