struct Tile {
  float x;
#ifdef CLEARED
  __device__ Tile() : x(0) {}
#endif
  __device__ constexpr int count() const { return 4; }
};
template <int N> __device__ float get() { return N; }
__global__ void bound(float* p) {
  __shared__ Tile tile;
  float local[tile.count()] = {};
  *p = tile.x + local[0];
}
__global__ void argument(float* p) {
  __shared__ Tile tile;
  *p = get<tile.count()>();
}
__global__ void asserted(float* p) {
  __shared__ Tile tile;
  static_assert(tile.count() == 4, "");
}
struct Row {
  Tile tile;
  static constexpr int N = 4;
  enum { M = 2 };
};
__global__ void product(float* p) {
  __shared__ Row row;
  *p = get<2 * row.N + 1>();
}
__global__ void named(float* p) {
  __shared__ Row rows[2];
  const int m = rows[0].M;
  *p = get<m>();
}
__global__ void enumerated(float* p) {
  __shared__ Row row;
  enum { n = row.N };
  *p = n;
}
__global__ void reentered(float* p) {
  {
    __shared__ Tile tile;
  again:
    *p += tile.x = *p;
  }
  if (*p < 9) goto again;
}
__global__ void nested(float* p) {
  __shared__ Row row;
  *p = get<row.tile.count() + 1>();
}
__global__ void unrolled(float* p) {
  __shared__ Row row;
#pragma unroll row.N
  for (int i = 0; i < 8; i++) p[i] = 0;
}
#include <array>
struct Lanes {
  std::array<float, 4> values;
#ifdef CLEARED
  __device__ Lanes() : values{{1}} {}
#endif
};
__global__ void library(float* p) {
  __shared__ Lanes lanes;
  const int n = lanes.values.size();
  *p = get<n>();
}
