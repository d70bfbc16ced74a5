#ifdef __CUDA_ARCH__
struct Clock { __device__ Clock() {} };
#else
struct Clock { Clock() {} };
#endif
__global__ void run(int* p) {
  Clock timer;
  *p = __COUNTER__;
}
int next() { return __COUNTER__; }

#define DEDUCED auto
__device__ DEDUCED width() {
  Clock timer;
  return 32;
}
