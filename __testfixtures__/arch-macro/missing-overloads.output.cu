#ifndef __CUDACC__
#include <hip/hip_runtime.h>
#endif
__host__ __device__ void flag(long long* p) {
#ifdef __CUDA_ARCH__
  atomicOr(p, 4ll);
#endif
}
__host__ __device__ void ticket(unsigned* p) {
#ifdef __CUDA_ARCH__
  atomicInc_system(p, 255u);
#endif
}
__host__ __device__ void turn(float* s, float* c) {
#ifdef __CUDA_ARCH__
  sincos(1.f, s, c);
#endif
}
template <class T> struct Most {
__host__ __device__ void operator()(T* p, T v) {
#ifdef __CUDA_ARCH__
  atomicMax(p, v);
#endif
}
};
using Wide = Most<long long>;
struct Cell { Wide most; };
template <class T> struct Least {
__host__ __device__ void offer(T* p, T v) {
#ifdef __CUDA_ARCH__
  atomicMin(p, v);
#endif
}
};
struct Floor : Least<long long> {};
template <class T> __host__ __device__ void toggle(T* p) {
#ifdef __CUDA_ARCH__
  atomicXor(p, *p);
#endif
}
#define TOGGLE(p) toggle(p)
__global__ void run(Cell* cell, Floor* floor) { cell->most(nullptr, 1), floor->offer(nullptr, 1); }
__global__ void flip(long long* p) { TOGGLE(p); }
__host__ __device__ void turn(double* s, double* c) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  sincos(1.f, s, c);
#endif
}
