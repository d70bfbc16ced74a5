#include <sm_20_intrinsics.h>

__global__ void compare(int* p, float* q) {
  if (p > 0) *p = 1;
  if (0 < q) *q = 1;
  if (q <= 0) *p = 2;
}

template <class T> __device__ unsigned volume(T size) { return size.x * size.y * size.z; }
__device__ int kind(uint3) { return 1; }
__device__ int kind(dim3) { return 2; }

__global__ void builtins(unsigned* p) {
  auto thread = threadIdx;
  uint3 block = blockIdx;
  p[thread.x + block.x] = volume(blockDim) + blockDim.x;
  p[0] = kind(gridDim);
}

__global__ void version(int* p) {
  if (__CUDACC_VER_MAJOR__ > 10) *p = 100 * __CUDACC_VER_MAJOR__ + __CUDACC_VER_MINOR__;
}

__global__ void truncation(int* p) { *p = ((unsigned)p & 15) + int(p + 1) + reinterpret_cast<unsigned>(p + 2); }

__device__ int width(const void*) { return 1; }
__device__ int width(const char*) { return 2; }

__global__ void bytes(void* to, const void* from, int n) {
  *(int*)(to + n) = *(const int*)(from + 4 * n + 8) + width(from + n);
}

__global__ void cases(int* p) {
  switch (*p) {
    case 0:
      int next = p[1], other = 2;
      *p = next * other;
      break;  // done
    case 1: float half = p[2] / 2.0f; *p = half; break;
    default:
      *p = 0;
  }
}

#define ARGUMENTS int* out, const float* bias
__global__ void fromMacro(ARGUMENTS) { *out = bias > 0; }
__device__ bool fromArray(int* (&rows)[2]) { return rows[0] > 0; }
