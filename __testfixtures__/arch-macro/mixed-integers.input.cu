#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
#include <cstdint>
#ifdef __CUDA_ARCH__
#define MAX(a, b) max(a, b)
#else
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
__host__ __device__ inline float look_up(const float* table, unsigned index) {
#ifdef __CUDA_ARCH__
  return table[min(index, 255)];
#else
  return table[index < 255 ? index : 255];
#endif
}
using Byte = uint8_t;
__host__ __device__ inline int halved(const Byte* pixels, unsigned index) {
#ifdef __CUDA_ARCH__
  return min(pixels[index], 200) / 2;
#else
  return (pixels[index] < 200 ? pixels[index] : 200) / 2;
#endif
}
__host__ __device__ inline float alike(unsigned index, int count, float x, Byte byte) {
#ifdef __CUDA_ARCH__
  return min(index + 1, 255u) + max((int)index, count) + min(x, 1.0) + min(byte + 1, static_cast<int>(index));
#else
  return 0;
#endif
}
__global__ void run(float* p, unsigned* q, int n) {
  *q = MAX(n, q[1]);
  *p = look_up(p, *q) + halved(nullptr, *q) + alike(*q, n, *p, 1);
}
