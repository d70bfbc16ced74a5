#define SCRATCH "{ .reg .u32 %tmp; mov.u32 %tmp, 1; }"
#define JOIN(a, b) a##b
__global__ void set(int* p) {
  asm volatile(SCRATCH "mov.u32 %0, 2;" : "=r"(*p));
  asm volatile(JOIN(SCR, ATCH));
}
