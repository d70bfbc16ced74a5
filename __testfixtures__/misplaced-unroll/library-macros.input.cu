#ifdef HAVE_LOOPS
#include <loops.h>
__global__ void fill(int* p) {
#pragma unroll 1
  for_lanes(i, 4, p[i] = i);
#pragma unroll 1
  forever { if (*++p) break; }
#pragma unroll 1
  each_lane if (lane & 1) p[lane] = 0;
#pragma unroll 1
  each_lane atomicAdd(p, lane);
#pragma unroll 1
  each_lane *(p + lane) += 1;
#pragma unroll 1
  each_lane ++p[lane];
}
#endif
