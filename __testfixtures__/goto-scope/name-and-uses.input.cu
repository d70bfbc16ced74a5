#include <assert.h>
#ifdef _BY_REFERENCE
#define SLOT &slot
#else
#define SLOT slot
#endif
__global__ void count(int* p) {
#ifdef __clang__
  if (!p) goto done;
#endif
  int SLOT = p[1];
  int checked = atomicAdd(p, 1);
  int traced = atomicAdd(p, 2);
  p[3] = SLOT;
  assert(checked >= 0);
#ifndef _QUIET
  p[2] = traced;
#endif
done:;
}
