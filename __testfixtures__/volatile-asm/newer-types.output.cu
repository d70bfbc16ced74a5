#if defined(__clang__) && defined(__CUDA__)
#define CLANGIFY_VOLATILE volatile
#else
#define CLANGIFY_VOLATILE
#endif
__device__ void narrow(const float* p, unsigned short* out) {
  asm("{ .reg .f32 t; ld.f32 t, [%1]; cvt.rn.bf16.f32 %0, t; }" : "=h"(out[0]) : "l"(p));
  asm("{ .reg .b16 t; ld.b16 t, [%1]; add.f16 %0, t, t; }" : "=h"(out[1]) : "l"(p));
  asm CLANGIFY_VOLATILE("{ .reg .f32 t; ld.f32 t, [%1]; cvt.rn.f16.f32 %0, t; }" : "=h"(out[2]) : "l"(p));
}
