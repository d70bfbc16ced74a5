#ifdef __CUDACC__
#define VEC_API __host__ __device__ __attribute__((visibility("default")))
#else
#define VEC_API
#endif
struct Vec {
  VEC_API float length() const;
  VEC_API float sum() const;
  VEC_API float least() const;
};
