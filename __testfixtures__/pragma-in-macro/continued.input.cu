#define UNROLL #pragma unroll
#ifndef FOR_LANES
#define FOR_LANES(i) if (int i = threadIdx.x)
#endif
__global__ void add(float* p, int n) {
  UNROLL 4
  for (int i = 0; i < n; i++) p[i] += 1;
#pragma unroll 1
  FOR_LANES(i) p[i] += 1;
}
#define RESTORE #pragma pop_macro("FOR_LANES")
#define ROLLED #pragma unroll 1
#define PAIRED #pragma unroll 2
#define HINT() PAIRED
#define ONCE(code) code
__global__ void scale(float* p, int n) {
  HINT() for (int i = 0; i < n; i++) p[i] *= 2;
  ONCE(
    ROLLED
    for (int i = 0; i < n; i++) p[i] *= 3;
  )
  *p = 0;
}
