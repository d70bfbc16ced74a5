__global__ void k(int* p) {
  asm volatile("{ .reg .u32 t; mov.u32 t, %laneid; }"
#ifndef ALT
    : : "l"(p) : "memory"
#endif
  );
}
