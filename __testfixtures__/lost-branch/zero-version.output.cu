#if defined(__NVCC__) || (defined(__clang__) && defined(__CUDA__))
#define BOTH __host__ __device__
#define COMPILER_MAJOR __CUDACC_VER_MAJOR__
#else
#define BOTH
#define COMPILER_MAJOR 0
#endif
#define AT_LEAST(major) (COMPILER_MAJOR >= (major))

BOTH int lanes() {
#if AT_LEAST(9)
  return 32;
#else
  return 16;
#endif
}
#if COMPILER_MAJOR && COMPILER_MAJOR < 9
int agreedOn;
#endif
__global__ void count(int* out) { *out = lanes(); }
