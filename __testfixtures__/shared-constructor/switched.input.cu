struct Sum { float value = 1; };
#ifndef IN_REGISTERS
#define SCRATCH __shared__
#else
#define SCRATCH
#endif
#ifdef __CUDACC__
#define SHARED __shared__
#else
#define SHARED static
#endif
#ifndef EXTRA
#define EXTRA
#endif
#ifdef SYNC_FIRST
#define PROLOGUE __syncthreads();
#else
#define PROLOGUE
#endif
__global__ void add(float* p) {
  SCRATCH Sum scratch;
  SHARED Sum always;
  *p = scratch.value + always.value;
}
__global__ void left(float* p) {
#ifdef WARP_SYNC
  volatile
#endif
  __shared__ Sum qualified;
  EXTRA __shared__ Sum supplied;
  PROLOGUE
  __shared__ Sum second;
}
