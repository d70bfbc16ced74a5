struct Sum { float value = 0; };
__global__ void read(float* p) {
  __shared__ Sum sums[4];
  union Slot { int at; __device__ float get() { return sums[at].value; } };
  *p = Slot{1}.get();
}
__global__ void write(float* p) {
  __shared__ Sum sum;
#ifdef STEPS
#include STEPS
#endif
}
