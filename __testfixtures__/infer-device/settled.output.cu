#include <cstdio>
#include <type_traits>

__host__ __device__ inline int weigh(int x) { return x; }
inline int weigh(const char* text) { return std::puts(text); }
__host__ __device__ inline int round2(int x) { return x & ~1; }
inline float round2(float x) { return x; }
__host__ __device__ inline int isOdd(int x) { return std::is_integral<int>()() && x % 2; }
struct Box {
  __host__ __device__ int get() const { return 1; }
};

template <class T> __host__ __device__ int viaTemplate(T x) { return round2(x); }
template <class T> __device__ int open(T* p) { return std::remove_pointer_t<T*>().get(); }
__global__ void kernel(int* p, Box* box) { *p = weigh(__popc(*p)) + viaTemplate(__popc(*p)) + isOdd(*p) + open(box); }

// clang would take the overload that has a device side, and name no other.
__host__ __device__ inline int level(int) { return 1; }
__device__ inline int level(long) { return 2; }
__host__ __device__ inline int outer(int x) { return level(x); }
__global__ void second(int* p) { *p = outer(*p); }
