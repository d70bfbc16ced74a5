#include <hip/hip_runtime.h>
#define RUN(kernel, ...) hipLaunchKernelGGL(kernel, dim3(1), dim3(64), 0, 0, __VA_ARGS__)

__global__ void idle() {}
template <class T, int N> __global__ void fill(T* p, T value) { p[N] = value; }
template __global__ void fill<int, 1>(int*, int);
__device__ int lane(hipLaunchParm, int offset) { return offset; }
__global__ void handsOn(int* p) {
  hipLaunchParm lp{};
  *p = lane(lp, 1);
}
__global__ void modern(int* p) { *p = 0; }

hipError_t run(int* p, hipStream_t stream, void (*chosen)(int*)) {
  hipLaunchKernelGGL(idle, dim3(1), dim3(1), 0, stream);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(fill<int, 1>), dim3(1), dim3(1), 0, stream, p, 2);
  hipLaunchKernelGGL(chosen, dim3(1), dim3(1), 0, stream, p);
  RUN(handsOn, p);
  hipLaunchKernelGGL(idle, dim3(1), dim3(1), 0, stream);
  handsOn<<<1, 1>>>(p);
  void* args[] = {&p};
  return hipLaunchKernel((const void*)modern, dim3(1), dim3(1), args, 0, stream);
}
void runByAddress(void** p) {
  hipLaunchKernelGGL(&idle, dim3(1), dim3(1), 0, 0);
  hipLaunchKernelGGL((fill<void*, 1>), dim3(1), dim3(1), 0, 0, p, nullptr);
}
