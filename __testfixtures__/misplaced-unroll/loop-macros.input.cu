#define PRAGMA(x) _Pragma(#x)
#define FOR(i, n) for (i = 0; i < (n); ++i)
#define UNROLLED_FOR(i, n) PRAGMA(unroll) FOR(i, n)
#define loop_up(i, n) FOR(i, n)
#define LOOP(direction, i, n) loop_##direction(i, n)
__global__ void fill(int* p) {
  int i = 0;
  UNROLLED_FOR(i, 4) p[i] = i;
#pragma unroll 1
  LOOP(up, i, 4) p[i + 4] = i;
}
