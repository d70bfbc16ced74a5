#ifdef __CUDA_ARCH__
typedef unsigned long long word;
#else
typedef unsigned long word;
#endif

#if defined(__clang__) && defined(__CUDA__)
__host__ inline void count(word* p) {
#if !defined(__CUDA_ARCH__)
  ++*p;
#endif
}

__device__ inline void count(word* p) {
#if defined(__CUDA_ARCH__)
  atomicAdd(p, 1ull);
#endif
}
#else
__host__ __device__ inline void count(word* p) {
#ifdef __CUDA_ARCH__
  atomicAdd(p, 1ull);
#else
  ++*p;
#endif
}
#endif

struct Seed { unsigned bits; };
struct Twister { unsigned next() { return 4; } };

#ifdef __CUDA_ARCH__
#define ENGINE Seed
#else
#define ENGINE Twister
#endif

struct Random {
  ENGINE engine;
#if defined(__clang__) && defined(__CUDA__)
  __host__ unsigned draw() {
#if !defined(__CUDA_ARCH__)
    return engine.next();
#else
    __builtin_unreachable();
#endif
  }

  __device__ unsigned draw() {
#if defined(__CUDA_ARCH__)
    return engine.bits *= 3;
#else
    __builtin_unreachable();
#endif
  }
#else
  __host__ __device__ unsigned draw() {
#ifdef __CUDA_ARCH__
    return engine.bits *= 3;
#else
    return engine.next();
#endif
  }
#endif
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

#if defined(__clang__) && defined(__CUDA__)
__host__ inline int id(const Context& context) {
#if !defined(__CUDA_ARCH__)
  return context.thread;
#else
  __builtin_unreachable();
#endif
}

__device__ inline int id(const Context& context) {
#if defined(__CUDA_ARCH__)
  return context.lane;
#else
  __builtin_unreachable();
#endif
}
#else
__host__ __device__ inline int id(const Context& context) {
#ifdef __CUDA_ARCH__
  return context.lane;
#else
  return context.thread;
#endif
}
#endif

struct Log {};
struct Point { float x; };
#ifndef __CUDA_ARCH__
void operator<<(Log&, const Point&);
#endif

#if defined(__clang__) && defined(__CUDA__)
__host__ inline void show(Log& sink, Point& point) {
#if !defined(__CUDA_ARCH__)
  sink << point;
#endif
}

__device__ inline void show(Log& sink, Point& point) {
}
#else
__host__ __device__ inline void show(Log& sink, Point& point) {
#ifndef __CUDA_ARCH__
  sink << point;
#endif
}
#endif

// Nothing here differs by pass.
#if defined(__clang__) && defined(__CUDA__)
__host__ inline int bits(unsigned v) {
  return __builtin_popcount(v);
}

__device__ inline int bits(unsigned v) {
  return __popc(v);
}
#else
__host__ __device__ inline int bits(unsigned v) {
#ifdef __CUDA_ARCH__
  return __popc(v);
#else
  return __builtin_popcount(v);
#endif
}
#endif
