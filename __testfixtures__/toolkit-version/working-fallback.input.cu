#include <cassert>
__device__ float fetch(const float* p) {
#if __CUDACC_VER_MAJOR__ >= 9
  auto thread = threadIdx;
  return p[thread.x];
#else
  assert(false);
  return 0;
#endif
}
