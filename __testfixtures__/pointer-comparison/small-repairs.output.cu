#if !(defined(__clang__) && defined(__CUDA__))
#include <sm_20_intrinsics.h>
#endif

__global__ void compare(int* p, float* q) {
  if (p != 0) *p = 1;
  if (0 != q) *q = 1;
  if (q == 0) *p = 2;
}

template <class T> __device__ unsigned volume(T size) { return size.x * size.y * size.z; }
__device__ int kind(uint3) { return 1; }
__device__ int kind(dim3) { return 2; }

__global__ void builtins(unsigned* p) {
  auto thread = make_uint3(threadIdx.x, threadIdx.y, threadIdx.z);
  uint3 block = blockIdx;
  p[thread.x + block.x] = volume(dim3(blockDim.x, blockDim.y, blockDim.z)) + blockDim.x;
  p[0] = kind(dim3(gridDim.x, gridDim.y, gridDim.z));
}

__global__ void version(int* p) {
  if ((CUDART_VERSION / 1000) > 10) *p = 100 * (CUDART_VERSION / 1000) + (CUDART_VERSION % 1000 / 10);
}

__global__ void truncation(int* p) { *p = ((unsigned)(size_t)p & 15) + int(reinterpret_cast<size_t>(p + 1)) + static_cast<unsigned>(reinterpret_cast<size_t>(p + 2)); }

__device__ int width(const void*) { return 1; }
__device__ int width(const char*) { return 2; }

__global__ void bytes(void* to, const void* from, int n) {
  *(int*)(static_cast<char*>(to) + n) = *(const int*)(static_cast<const char*>(from) + 4 * n + 8) + width(static_cast<const void*>(static_cast<const char*>(from) + n));
}

__global__ void cases(int* p) {
  switch (*p) {
    case 0: {
      int next = p[1], other = 2;
      *p = next * other;
      break;  // done
    }
    case 1: { float half = p[2] / 2.0f; *p = half; break; }
    default:
      *p = 0;
  }
}

#define ARGUMENTS int* out, const float* bias
__global__ void fromMacro(ARGUMENTS) { *out = bias != 0; }
__device__ bool fromArray(int* (&rows)[2]) { return rows[0] != 0; }
