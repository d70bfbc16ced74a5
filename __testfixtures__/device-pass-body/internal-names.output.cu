#ifdef __CUDA_ARCH__
struct Counter {
  int count;
  __device__ Counter(int start) : count(start + threadIdx.x) {}
};
static __device__ int lane() { return threadIdx.x % 32; }
#else
struct Counter {
  int count;
  Counter(int start) : count(start) {}
};
#endif

constexpr int STEP = 2;
static __constant__ int table[4];
static __device__ int doubled(int value) { return 2 * value; }
namespace {
__device__ int halved(int value) { return value / 2; }
}
template <class T> static __device__ T same(T value) { return value; }
__device__ int shared(int value) { return value; }

__global__ void kernel(int* p) {
#if defined(__clang__) && defined(__CUDA__) && !defined(__CUDA_ARCH__)
  (void)p; (void)doubled; (void)halved; (void)table; (void)STEP; __builtin_trap();  // This body compiles only with the declarations of the device pass.
#else
  Counter counter(*p);
  *p = doubled(counter.count) + halved(table[STEP]) + same(shared(1));
#ifdef __CUDA_ARCH__
  *p += lane();
#endif
#endif
}
