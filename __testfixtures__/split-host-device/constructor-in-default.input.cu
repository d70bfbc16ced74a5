struct Rng { unsigned s;
  __host__ __device__ explicit Rng(unsigned seed) {
#ifdef __CUDA_ARCH__
    s = seed + threadIdx.x;
#else
    s = seed;
#endif
  }
};
struct Walker { Rng rng{7}; int steps = 0; };
__global__ void k(unsigned* p) { Walker w; *p = w.rng.s; }
unsigned h() { Walker w; return w.rng.s; }
