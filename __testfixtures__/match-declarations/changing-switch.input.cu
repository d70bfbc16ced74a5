struct Source {
  float force;
#ifndef HOST_ONLY
  __host__ __device__ float at(float time) const;
#else
  float at(float time) const;
#endif
};
#ifdef LATER
#undef HOST_ONLY
#endif
float Source::at(float time) const { return force * time; }
