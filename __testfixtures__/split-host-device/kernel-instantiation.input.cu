template <class T> __global__ void fill(T* p) { *p = 1; }
void submit(const void* kernel);

template <class T> __host__ __device__ void start(T* p) {
  const void* kernel = (const void*)&fill<T>;
#ifndef __CUDA_ARCH__
  static_assert(sizeof(T) > 1, "too narrow");
  submit(kernel);
#endif
}
void run(int* p) { start(p); }
