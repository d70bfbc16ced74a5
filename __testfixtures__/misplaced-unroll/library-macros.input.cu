#ifdef HAVE_LOOPS
#include <loops.h>
__global__ void fill(int* p) {
#pragma unroll 1
  for_lanes(i, 4, p[i] = i);
#pragma unroll 1
  forever { if (*++p) break; }
}
#endif
