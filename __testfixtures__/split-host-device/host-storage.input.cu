struct Counter { static int calls; };
int device_count = 2;
const char* label = "x";

__host__ __device__ inline int counted(int x) {
#ifdef __CUDA_ARCH__
  x++;
#endif
  return x + Counter::calls;
}

__host__ __device__ inline int spread(int x) {
#ifdef __CUDA_ARCH__
  x++;
#endif
  return x / device_count;
}

__host__ __device__ inline int initial(int x) {
#ifdef __CUDA_ARCH__
  x++;
#endif
  return label[x];
}

__host__ __device__ inline int last(int n) {
  int values[n];
#ifdef __CUDA_ARCH__
  n--;
#endif
  return values[n] = 1;
}
