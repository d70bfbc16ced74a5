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
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__)) && (!defined(IN_REGISTERS))
  typedef Sum scratch_type;
  __attribute__((aligned(__alignof__(scratch_type)))) __shared__ unsigned char scratch_bytes[sizeof(scratch_type)];
  scratch_type& scratch = reinterpret_cast<scratch_type&>(scratch_bytes);
#else
  SCRATCH Sum scratch;
#endif
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
  typedef Sum always_type;
  __attribute__((aligned(__alignof__(always_type)))) __shared__ unsigned char always_bytes[sizeof(always_type)];
  always_type& always = reinterpret_cast<always_type&>(always_bytes);
#else
  SHARED Sum always;
#endif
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
