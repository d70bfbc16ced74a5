#ifdef __CUDA_ARCH__
struct Clock { __device__ Clock() {} };
#else
struct Clock { Clock() {} };
#endif
__global__ void run(int* p) {
  Clock timer;
#line 20 "run.in"
  *p = 1;
}
const char* origin() { return __FILE__; }
