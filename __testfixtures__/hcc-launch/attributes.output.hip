#include <hip/hip_runtime.h>
__device__ void clear(hipLaunchParm, float* p) { *p = 0; }
__global__ void before(float* p) { *p = 1; }
__global__ void after(float* p) { hipLaunchParm lp{}; clear(lp, p); }
__global__ __attribute__((nonnull(2))) void counted(hipLaunchParm lp, float* p) { *p = 1; }
__global__ void loaded(hipLaunchParm lp, float* p) { *p = 1; }
const char* symbol = "_Z6loadediPf";
void run(float* p) {
  before<<<1, 1>>>(p);
  after<<<1, 1>>>(p);
  counted<<<1, 1>>>(0, p);
}
