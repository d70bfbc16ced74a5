#define TIMES 2
#ifdef __CUDA_ARCH__
  #define UNROLL #pragma unroll  // all of it
  #define UNROLL_SOME #pragma unroll TIMES
#else
  #define UNROLL
  #define UNROLL_SOME
#endif
#define EACH(i, n) for (int i = 0; i < n; ++i)

typedef float REAL;
__device__ void bump(float* p) { *p += 1; }

__global__ void sum(float* p, int n) {
#pragma unroll
  float total = 0;
  UNROLL
  for (int i = 0; i < 4; ++i) total += p[i];
#pragma unroll 4
  if (n > 2)
    for (int i = 0; i < n; ++i) total += p[2 * i];
#pragma unroll 4
#pragma unroll 2
  for (int i = 0; i < n; ++i) total += p[3 * i];
#pragma unroll -1
  for (int i = 0; i < n; ++i) total += p[4 * i];
#pragma unroll 2
  EACH(i, n) total += p[5 * i];
#if TIMES > 1
#pragma unroll 2
#else
#pragma unroll 1
#endif
  // A comment may stand here.
  while (n--) total += p[n];
  UNROLL
  bump(p);
#pragma unroll
  atomicAdd(p, total);
#pragma unroll
  REAL half = total / 2;
  p[2] = half;
  _Pragma("unroll") { p[1] = total; }
}
