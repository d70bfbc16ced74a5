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
  Counter counter(start);
  return counter.count + 1;
}

template <class T> __global__ void kernel(T* p) {
  *p = counted(*p) + second(*p);
}

__global__ void untouched(int* p) { *p = second(*p); }

void launch(int* p) { kernel<<<1, 1>>>(p); }
