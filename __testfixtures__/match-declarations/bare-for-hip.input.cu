#ifdef __CUDACC__
#define BOTH_INLINE inline __host__ __device__
#else
#define BOTH_INLINE inline
#endif
struct Ray {
  BOTH_INLINE float length() const;
};
float Ray::length() const { return 1; }
