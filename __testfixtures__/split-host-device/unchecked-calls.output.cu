long host_size();
__host__ __device__ int in_type(int x) {
  decltype(host_size()) wide = x;
  x = wide;
#ifdef __CUDA_ARCH__
  return __popc(x);
#else
  return x + 100;
#endif
}

int scale(int x);
__host__ __device__ int past_a_local(int x) {
  {
    int scale = 1;
    x += scale;
  }
  x += sizeof(scale(x));
#ifdef __CUDA_ARCH__
  return __popc(x);
#else
  return x + 100;
#endif
}

static __host__ __device__ int local_by_declaration(int x);
__host__ __device__ int local_by_declaration(int x) {
  x = scale(x);
#ifdef __CUDA_ARCH__
  return __popc(x);
#else
  return x + 100;
#endif
}

#if defined(__clang__) && defined(__CUDA__)
__host__ int only_sizes(int x) {
  x += sizeof(x) + sizeof(char*);
  return x + 100;
}

__device__ int only_sizes(int x) {
  x += sizeof(x) + sizeof(char*);
  return __popc(x);
}
#else
__host__ __device__ int only_sizes(int x) {
  x += sizeof(x) + sizeof(char*);
#ifdef __CUDA_ARCH__
  return __popc(x);
#else
  return x + 100;
#endif
}
#endif
