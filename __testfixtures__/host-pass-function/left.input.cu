inline double half(double x) { return x / 2; }
namespace left {
#ifdef __CUDA_ARCH__
inline __device__ float half(float* p) { return *p / 2; }
#endif
template <class T> __global__ void hides(T* p) { *p = half(p); }
#ifndef __CUDA_ARCH__
double onHost(double x) { return half(x); }
#endif

#ifdef __CUDA_ARCH__
inline __device__ float model(float*) { return __CUDA_ARCH__; }
#endif
template <class T> __global__ void readsArchitecture(T* p) { *p = model(p); }

#ifdef __CUDA_ARCH__
struct Local {};
inline __device__ float first(float* p) { return *p; }
#endif
template <class T> __global__ void withClass(T* p) { *p = first(p); }

struct Row {
#ifndef LEAN
  __device__ float operator[](int) const { return 1; }
#elif defined(__CUDA_ARCH__)
  __device__ float operator[](int) const { return 2; }
#endif
};
#ifdef __CUDA_ARCH__
inline __device__ float front(float*) { return Row()[0]; }
#endif
template <class T> __global__ void withOperator(T* p) { *p = front(p); }
}
void run(float* p) {
  left::hides<<<1, 1>>>(p);
  left::readsArchitecture<<<1, 1>>>(p);
  left::withClass<<<1, 1>>>(p);
  left::withOperator<<<1, 1>>>(p);
}
