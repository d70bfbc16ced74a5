#include <hip/hip_runtime.h>
#define RUN(kernel, ...) hipLaunchKernel(kernel, dim3(1), dim3(64), 0, 0, __VA_ARGS__)

__global__ void idle(hipLaunchParm lp) {}
template <class T, int N> __global__ void fill(const hipLaunchParm,
                                               T* p, T value) { p[N] = value; }
template __global__ void fill<int, 1>(hipLaunchParm, int*, int);
__device__ int lane(hipLaunchParm, int offset) { return offset; }
__global__ void handsOn(hipLaunchParm lp, int* p) {
  *p = lane(lp, 1);
}
__global__ void modern(int* p) { *p = 0; }

hipError_t run(int* p, hipStream_t stream, void (*chosen)(hipLaunchParm, int*)) {
  hipLaunchKernel(idle, dim3(1), dim3(1), 0, stream);
  hipLaunchKernel(HIP_KERNEL_NAME(fill<int, 1>), dim3(1), dim3(1), 0, stream, p, 2);
  hipLaunchKernel(chosen, dim3(1), dim3(1), 0, stream, p);
  RUN(handsOn, p);
  hipLaunchKernelGGL(idle, dim3(1), dim3(1), 0, stream, hipLaunchParm{});
  handsOn<<<1, 1>>>(0, p);
  void* args[] = {&p};
  return hipLaunchKernel((const void*)modern, dim3(1), dim3(1), args, 0, stream);
}
void runByAddress(void** p) {
  hipLaunchKernel(&idle, dim3(1), dim3(1), 0, 0);
  hipLaunchKernel((fill<void*, 1>), dim3(1), dim3(1), 0, 0, p, nullptr);
}
