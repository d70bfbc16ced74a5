__global__ void read(int* p) {
  asm volatile("{ .reg .u32 t; mov.u32 t, %%laneid; }" :: "n"(0): "memory");
  asm volatile("{ .reg .u32 t; mov.u32 t, %%laneid; }" : : "n"(0) : "memory");
  asm volatile("{ .reg .u32 t; mov.u32 t, %%laneid; }" : : "n"(0) : "memory");
  asm volatile("{ .reg .u32 %%t1; mov.u32 %%t1, %%warpid; }" :: "n"(0));
  asm volatile("{ .reg .u32 t; mov.u32 t, %%warpid; }" : : "n"(0));
  asm volatile("{ .reg .pred %%zero; setp.eq.u32 %%zero, %0, 0; }" :: "r"(*p));
}
