struct Source {
  float force;
#ifdef USE_GPU  // From the Makefile.
  __host__ __device__ float at(float time) const;
#else
  float at(float time) const;
#endif
#if USE_GPU > 0
  __host__ __device__
#endif
  float peak() const;
};

#ifdef USE_GPU
__host__ __device__
#endif
float Source::at(float time) const { return force * time; }

#if USE_GPU > 0
__host__ __device__
#endif
float Source::peak() const { return force; }

#ifdef USE_GPU
__global__ void sample(const Source* source, float* out) { *out = source->at(*out) + source->peak(); }
#endif

template <class T>
#ifdef USE_GPU
__host__ __device__
#endif
T scaled(T x) { return x; }
template <>
#ifdef USE_GPU
__host__ __device__
#endif
int scaled<int>(int x) { return 2 * x; }
