// Each spelling of the test, with code and comments around it.
#if defined(__clang__) && defined(__CUDA__)
__host__ int by_ifndef(int x) {
  return x + 1;  // host
}

__device__ int by_ifndef(int x) {
  // one instruction
  return __popc(x);
}
#else
__host__ __device__ int by_ifndef(int x) {
#ifndef __CUDA_ARCH__
  return x + 1;  // host
#else  // one instruction
  return __popc(x);
#endif  // __CUDA_ARCH__
}
#endif

#if defined(__clang__) && defined(__CUDA__)
__host__ inline int by_value(int x) {
  int result = x;
  return result;
}

__device__ inline int by_value(int x) {
  int result = x;
  result = __clz(x);
  return result;
}
#else
__device__ __host__ inline int by_value(int x) {
  int result = x;
  #if (__CUDA_ARCH__ > 0)
    result = __clz(x);
  #endif
  return result;
}
#endif

#if defined(__clang__) && defined(__CUDA__)
__host__ inline int by_negation(int x) {
  return x * 3;
}

__device__ inline int by_negation(int x) {
  return x * 5;
}
#else
__host__ __device__ inline int by_negation(int x) {
#  if !defined __CUDA_ARCH__ || \
      __CUDA_ARCH__ == 0
  return x * 3;
#  else
  return x * 5;
#  endif
}
#endif

#if defined(__clang__) && defined(__CUDA__)
__host__ inline float by_architecture(const float* p) {
  return p[2];
}

__device__ inline float by_architecture(const float* p) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
  return __ldg(p);
#else
  return p[1];
#endif
}
#else
__host__ __device__ inline float by_architecture(const float* p) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
  return __ldg(p);
#elif defined(__CUDA_ARCH__)
  return p[1];
#else
  return p[2];
#endif
}
#endif

#if defined(__clang__) && defined(__CUDA__)
__host__ inline float with_other_macros(float a, float b) {
#if defined(EXACT)
  a += 1;
#else
  a -= b;
#endif
#ifdef HALVE
  a /= 2;
#endif
  return a;
}

__device__ inline float with_other_macros(float a, float b) {
#if defined(EXACT)
  a += 1;
#elif QUICK > 1
  a = __fdividef(a, b);
#elif defined(SLOW)
  a -= b;
#endif
#ifdef HALVE
  a /= 2;
#endif
  return a;
}
#else
__host__ __device__ inline float with_other_macros(float a, float b) {
#if defined(EXACT)
  a += 1;
#elif defined(__CUDA_ARCH__) && QUICK > 1
  a = __fdividef(a, b);
#elif !defined(__CUDA_ARCH__) || defined(SLOW)
  a -= b;
#endif
#ifdef HALVE
  a /= 2;
#endif
  return a;
}
#endif

#if defined(__clang__) && defined(__CUDA__)
__host__ inline int in_a_statement(int x) {
  if (x > 8) {
    return x
        ;
  }
  return 0;
}

__device__ inline int in_a_statement(int x) {
  if (__ffs(x) > 2) {
    return x
           + 7
        ;
  }
  return 0;
}
#else
__host__ __device__ inline int in_a_statement(int x) {
#ifdef __CUDA_ARCH__
  if (__ffs(x) > 2) {
#else
  if (x > 8) {
#endif
    return x
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
           + 7
#endif
        ;
  }
  return 0;
}
#endif

#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
__host__ inline int for_both_languages() {
  return 13;
}

__device__ inline int for_both_languages() {
  return 11;
}
#else
__host__ __device__ inline int for_both_languages() {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  return 11;
#else
  return 13;
#endif
}
#endif

#if defined(__clang__) && defined(__CUDA__)
#ifdef WIDE
__host__ inline long cut_signature(long x) {
#else
__host__ inline int cut_signature(int x) {
#endif
  return x + 19;
}

#ifdef WIDE
__device__ inline long cut_signature(long x) {
#else
__device__ inline int cut_signature(int x) {
#endif
  return x + 17;
}
#else
#ifdef WIDE
__host__ __device__ inline long cut_signature(long x) {
#else
__host__ __device__ inline int cut_signature(int x) {
#endif
#ifdef __CUDA_ARCH__
  return x + 17;
#else
  return x + 19;
#endif
}
#endif

#if defined(__clang__) && defined(__CUDA__)
__host__ inline int two_bodies(int x)
{ return x + 29; }

__device__ inline int two_bodies(int x)
{ return x + 23; }
#else
__host__ __device__ inline int two_bodies(int x)
#ifdef __CUDA_ARCH__
{ return x + 23; }
#else
{ return x + 29; }
#endif
#endif

__host__ __device__ inline int all(int x, const float* p) {
  return by_ifndef(x) + by_value(x) + by_negation(x) + by_architecture(p) + with_other_macros(p[0], p[1]) +
         in_a_statement(x) + for_both_languages() + cut_signature(x) + two_bodies(x);
}
__global__ void kernel(int* out, const float* p) { *out = all(*out, p); }
int on_host(int x, const float* p) { return all(x, p); }

#if defined(__clang__) && defined(__CUDA__)
__host__ inline int take_ticket(int* next) {
  return __sync_fetch_and_add(next, 1);
}

__device__ inline int take_ticket(int* next) {
  return atomicAdd(next, 1);
}
#else
__host__ __device__ inline int take_ticket(int* next) {
#ifdef __CUDA_ARCH__
  return atomicAdd(next, 1);
#else
  return __sync_fetch_and_add(next, 1);
#endif
}
#endif
