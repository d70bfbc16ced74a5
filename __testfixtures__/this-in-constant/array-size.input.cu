struct Grid {
  __host__ __device__ static constexpr int rank() { return 2; }
  __device__ int area(int side) const {
    int extents[this->rank()];
    extents[0] = extents[1] = side;
    return extents[0] * extents[1];
  }
  int last(int side) const {
    int extents[1 + this->rank()] = {side, side};
    return extents[2];
  }
};
__global__ void measure(int* p) { *p = Grid().area(*p); }
int last() { return Grid().last(2); }
