#if defined(__clang__) && defined(__CUDA__)
#include "clangify_unsigned_atomics.h"
#endif
__global__ void bounds(unsigned* narrow, unsigned long long* wide, int* with_sign) {
  atomicMin_block(narrow, 1u);
  atomicMax_block(wide, 1);
  atomicMax_system(narrow + 1, 1);
  atomicMin_system(wide + 1, 1ull);
  atomicMin_block(with_sign, 1);
}
