#include <cstdint>
#if defined(__clang__) && defined(__CUDA__)
#define CLANGIFY_VOLATILE volatile
#else
#define CLANGIFY_VOLATILE
#endif
#define ADD_LOW(sum, a, b) asm CLANGIFY_VOLATILE("add.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b))
#define CARRY(out) asm CLANGIFY_VOLATILE("addc.u32 %0, 0, 0;" : "=r"(out))
#include "limbs.inl"

#define KEPT_AS_TEXT(...) __VA_ARGS__ const char* source = #__VA_ARGS__;
KEPT_AS_TEXT(__device__ void tick(unsigned& now) { asm("mov.u32 %0, %%clock;" : "=r"(now)); })
