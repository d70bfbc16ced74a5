#include <hip/hip_runtime.h>
#define LANE lane(lp)
#define RUN(kernel, ...) kernel<<<1, 1>>>(0, __VA_ARGS__)

__device__ int lane(hipLaunchParm) { return threadIdx.x; }
struct Body {
  __device__ void operator()(hipLaunchParm, float* p) const { *p = 1; }
};
static __global__ void scale(float* p) { hipLaunchParm lp{}; p[LANE] *= 2; }
__global__ void fill(float* p) noexcept { hipLaunchParm lp{}; Body{}(lp, p); }
__global__ void clear(hipLaunchParm, float* p) { *p = 0; }

template <class Kernel> void start(Kernel kernel, float* p) {
  hipLaunchParm lp{};
  kernel<<<1, 1>>>(p);
}
void run(float* p) {
  scale<<<1, 1>>>(p);
  start(fill, p);
  RUN(clear, p);
}
