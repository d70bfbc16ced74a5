#ifndef LANES
#define LANES 4
#endif
#define UNROLL _Pragma("unroll")
struct Ray;
struct Ray {
  int t[LANES];
  __device__ void clear() { UNROLL for (int i = 0; i < LANES; ++i) t[i] = 0; }
};
template <int N> __device__ void advance(Ray* r) {
#pragma unroll
  for (int i = 0; i < N; ++i) r->t[i] += N;
}
typedef int Id;
__global__ void run(Ray* r) { advance<2>(r); }
