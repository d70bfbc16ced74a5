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

struct Tuple {
  template <int I> __device__ int get() const { return I; }
};
#define GET(i) template get<i>()
template <class T> __device__ int first(T tuple) { return tuple.GET(0); }

#include <algorithm>
namespace own { template <class T> __device__ void reverse(T, T) {} }
namespace stl = std;
#define INSTANTIATE(T) template void stl::reverse<T*>(T*, T*);
INSTANTIATE(Tuple)

#define BEGIN(name) namespace name {
#define END }
BEGIN(gpu) __device__ int rank(int); END
BEGIN(cpu) int rank(int x) { throw x; } END

void log_failure(int code);
__device__ void report(int code);
__host__ void report(int code) { log_failure(code); }
