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
