struct Line { __device__ static constexpr int rank() { return 1; } };
struct Grid {
  __device__ static constexpr int rank() { return 2; }
  template <class Grid> __device__ int axes(Grid) { constexpr int count = this->rank(); return count; }
};
__global__ void count(int* p) { *p = Grid().axes(Line()); }
