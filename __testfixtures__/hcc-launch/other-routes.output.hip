#include <hip/hip_runtime.h>
#include <hip/hip_ext.h>
__global__ void byArray(hipLaunchParm, int* p) { *p = 1; }
__global__ void withDefault(hipLaunchParm, int* p, int n = 3) { *p = n; }
__global__ void forwarded(hipLaunchParm, int* p) { *p = 2; }
__global__ void timed(int* p) { *p = 3; }

template <class Kernel, class... Args> void launch(Kernel kernel, Args... args) { kernel<<<1, 1>>>(args...); }
void run(int* p) {
  hipLaunchParm lp{};
  void* args[] = {&lp, &p};
  hipLaunchKernel((const void*)byArray, dim3(1), dim3(1), args, 0, 0);
  withDefault<<<1, 1>>>(0, p);
  launch(forwarded, 0, p);
  hipExtLaunchKernelGGL(timed, dim3(1), dim3(1), 0, 0, nullptr, nullptr, 0, p);
}
