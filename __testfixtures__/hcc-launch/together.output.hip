#include <hip/hip_runtime.h>
#define TRACED(call) (puts(#call), ({ call; }))
__global__ void quoted(hipLaunchParm lp, int* p) { *p = 1; }
__global__ void guarded(hipLaunchParm lp, int* p) { *p = 2; }
// clangify ignore hcc-launch
__global__ void ignored(hipLaunchParm lp, int* p) { *p = 3; }
__global__ void alone(int* p) { *p = 4; }
__global__ void held(hipLaunchParm lp, int* p) { *p = 5; }
void run(int* p) {
  quoted<<<1, 1>>>(0, p);
  TRACED((quoted<<<1, 1>>>(0, p)));
  // clangify ignore hcc-launch
  guarded<<<1, 1>>>(0, p);
  ignored<<<1, 1>>>(0, p);
  alone<<<1, 1>>>(p);
  // clangify ignore hcc-launch
  void (*kernel)(hipLaunchParm, int*) = held;
  kernel<<<1, 1>>>(hipLaunchParm{}, p);
}
