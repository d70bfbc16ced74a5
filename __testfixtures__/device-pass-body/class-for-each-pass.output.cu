#ifdef __CUDA_ARCH__
struct Counter {
  int count;
  __device__ Counter(int start) : count(start + threadIdx.x) {}
};
#else
struct Counter {
  int count;
  Counter(int start) : count(start) {}
};
#endif

template <class T> __device__ T counted(T start) { return Counter(start + T()).count; }

__device__ int second(int start) {
#if defined(__clang__) && defined(__CUDA__) && !defined(__CUDA_ARCH__)
  (void)start; __builtin_trap();  // This body compiles only with the declarations of the device pass.
#else
  Counter counter(start);
  return counter.count + 1;
#endif
}

template <class T> __global__ void kernel(T* p) {
#if defined(__clang__) && defined(__CUDA__) && !defined(__CUDA_ARCH__)
  (void)p; __builtin_trap();  // This body compiles only with the declarations of the device pass.
#else
  *p = counted(*p) + second(*p);
#endif
}

__global__ void untouched(int* p) { *p = second(*p); }

void launch(int* p) { kernel<<<1, 1>>>(p); }
