#include <cstdint>
#define ADD_LOW(sum, a, b) asm("add.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b))
#define CARRY(out) asm("addc.u32 %0, 0, 0;" : "=r"(out))
#include "limbs.inl"

#define KEPT_AS_TEXT(...) __VA_ARGS__ const char* source = #__VA_ARGS__;
KEPT_AS_TEXT(__device__ void tick(unsigned& now) { asm("mov.u32 %0, %%clock;" : "=r"(now)); })
