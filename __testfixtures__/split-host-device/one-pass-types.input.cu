#ifdef __CUDA_ARCH__
typedef unsigned long long word;
#else
typedef unsigned long word;
#endif

__host__ __device__ inline void count(word* p) {
#ifdef __CUDA_ARCH__
  atomicAdd(p, 1ull);
#else
  ++*p;
#endif
}

struct Seed { unsigned bits; };
struct Twister { unsigned next() { return 4; } };

#ifdef __CUDA_ARCH__
#define ENGINE Seed
#else
#define ENGINE Twister
#endif

struct Random {
  ENGINE engine;
  __host__ __device__ unsigned draw() {
#ifdef __CUDA_ARCH__
    return engine.bits *= 3;
#else
    return engine.next();
#endif
  }
};

struct Lane { int lane; };
struct Thread { int thread; };
struct Context :
#ifdef __CUDA_ARCH__
    Lane
#else
    Thread
#endif
{};

__host__ __device__ inline int id(const Context& context) {
#ifdef __CUDA_ARCH__
  return context.lane;
#else
  return context.thread;
#endif
}

struct Log {};
struct Point { float x; };
#ifndef __CUDA_ARCH__
void operator<<(Log&, const Point&);
#endif

__host__ __device__ inline void show(Log& sink, Point& point) {
#ifndef __CUDA_ARCH__
  sink << point;
#endif
}

// Nothing here differs by pass.
__host__ __device__ inline int bits(unsigned v) {
#ifdef __CUDA_ARCH__
  return __popc(v);
#else
  return __builtin_popcount(v);
#endif
}
