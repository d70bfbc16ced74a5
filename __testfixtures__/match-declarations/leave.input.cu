struct Pair {
  __host__ int side() const;
  __device__ int side() const;
};
int Pair::side() const { return 1; }
__device__ int Pair::side() const { return 2; }

__device__ int overloaded(int);
int overloaded(long x) { return x; }

namespace inner { __device__ int scoped(); }
int scoped() { return 1; }

#ifdef ON_GPU
__device__ int either();
#else
int either() { return 1; }
#endif

constexpr int implicit(int);
__host__ __device__ constexpr int implicit(int x) { return x; }
