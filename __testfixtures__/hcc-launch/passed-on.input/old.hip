#include <hip/hip_runtime.h>
#define LANE lane(lp)
#define RUN(kernel, ...) kernel<<<1, 1>>>(0, __VA_ARGS__)

__device__ int lane(hipLaunchParm) { return threadIdx.x; }
struct Body {
  __device__ void operator()(hipLaunchParm, float* p) const { *p = 1; }
};
static __global__ void scale(hipLaunchParm lp, float* p) { p[LANE] *= 2; }
__global__ void fill(hipLaunchParm lp, float* p) noexcept { Body{}(lp, p); }
__global__ void clear(hipLaunchParm, float* p) { *p = 0; }

template <class Kernel> void start(Kernel kernel, float* p) {
  hipLaunchParm lp{};
  kernel<<<1, 1>>>(lp, p);
}
void run(float* p) {
  scale<<<1, 1>>>(0, p);
  start(fill, p);
  RUN(clear, p);
}
