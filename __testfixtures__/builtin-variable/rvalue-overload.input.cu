__device__ int rank(const uint3&) { return 1; }
__device__ int rank(uint3&&) { return 2; }
__device__ int rank(dim3) { return 3; }
struct Cell {
  int kind;
  __device__ Cell(const uint3&) : kind(1) {}
  __device__ Cell(uint3&&) : kind(2) {}
  __device__ Cell(dim3) : kind(3) {}
};
__device__ int operator+(Cell, const uint3&) { return 1; }
__device__ int operator+(Cell, uint3&&) { return 2; }
__device__ int operator+(Cell, dim3) { return 3; }
__global__ void mark(int* p) {
  p[0] = rank(threadIdx);
  Cell cell(blockIdx);
  p[1] = cell + threadIdx;
}
