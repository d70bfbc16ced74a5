#define CONSTANT static constexpr
struct Tile { CONSTANT int rows = 4; float v[rows]; };
struct Sum {
  float v;
#ifndef __CUDACC__
  Sum() : v(0) {}
#endif
};
struct Count {
#ifdef __CUDACC__
  int n;
#else
  int n = 0;
#endif
};
__global__ void add(float* p) {
  __shared__ Tile tile;
  __shared__ Sum sum;
  __shared__ Count count;
  *p = tile.v[0] + sum.v + count.n;
}
