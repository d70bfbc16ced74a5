__device__ void carry(unsigned& c) { asm("addc.u32 %0, 0, 0;" : "=r"(c)); }
