#ifndef __CUDACC__
#include <hip/hip_runtime.h>
#endif
__device__ inline int top(int x) { asm("bfind.s32 %0, %0;" : "+r"(x)); return x; }
struct Gpu { static __device__ int run(int x) { return top(x); } };
struct Cpu { static __host__ __device__ int run(int x) { return x; } };
#ifdef __CUDA_ARCH__
using Backend = Gpu;
#else
using Backend = Cpu;
#endif
typedef Backend Chosen;
__device__ int by_alias(int x) { return Chosen::run(x); }

#ifdef __CUDA_ARCH__
constexpr bool on_device = true;
#else
constexpr bool on_device = false;
#endif
__device__ int by_constant(int x) { return on_device ? top(x) : x; }

#ifdef __CUDA_ARCH__
#define ON_DEVICE 1
#else
#define ON_DEVICE 0
#endif
__device__ int by_macro(int x) { return ON_DEVICE ? top(x) : x; }

namespace gpu { __device__ inline int step(int x) { return top(x); } }
namespace cpu { __device__ inline int step(int x) { return x; } }
#ifdef __CUDA_ARCH__
using namespace gpu;
#else
using namespace cpu;
#endif
__device__ int by_namespace(int x) { return step(x); }

__device__ int by_local(int x) {
#ifdef __CUDA_ARCH__
  using Local = Gpu;
#else
  using Local = Cpu;
#endif
  return Local::run(x);
}

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
constexpr int lanes = 32;
#else
constexpr int lanes = 1;
#endif
__device__ int plain(int x) { return x * lanes; }
