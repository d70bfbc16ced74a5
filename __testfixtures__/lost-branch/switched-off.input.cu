__global__ void squash(float* p) {
#if __CUDACC_VER_MAJOR__ >= 11
#ifdef FAST
  *p = __tanhf(*p);
#else
  *p = tanhf(*p) * 2;
#endif
#else
  *p = 2 * tanhf(*p);
#endif
}

__global__ void mark(int* p) {
#if __CUDACC_VER_MAJOR__ >= 11
#if defined(TILED) && defined(TRACE)
  auto thread = threadIdx;
  p[thread.x] = 1;
#endif
  *p = 1;
#else
  *p = 1;
#endif
}

__global__ void trace(int* p) {
#if __CUDACC_VER_MAJOR__ >= 11
#if MODE & 4
  auto thread = threadIdx;
  p[thread.x] = 1;
#endif
  *p = 1;
#else
  *p = 1;
#endif
}

// In nvcc's branch, clang's release would be 0.
#ifdef __NVCC__
#define RELEASE (__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__)
#else
#define RELEASE 9999
#endif
#if RELEASE < 900
int lanes() { return 16; }
#endif

#ifdef __NVCC__
#define FRONT_END 3
#else
#define FRONT_END 1
#endif
#if FRONT_END == 3 && __CUDACC_VER_BUILD__ < 20
int steps() { return 1; }
#endif

// clang claims to be gcc 4.
#if !__NVCC__
int depth() { return 1; }
#elif __GNUC__ < 5
int depth() { return 3; }
#else
int depth() { return 2; }
#endif

#ifdef __NVCC__
#define IS_DEVICE_LAMBDA(T) __nv_is_extended_device_lambda_closure_type(T)
#else
#define IS_DEVICE_LAMBDA(T) false
#endif
#if MODE & 4
static_assert(!IS_DEVICE_LAMBDA(int), "");
#endif

// With these macros, clang would pass for nvcc with an old toolkit, with clang as its host compiler, or with gcc 4.
#ifdef __NVCC__
#define HAS_TOOLKIT 1
#endif
#if defined(HAS_TOOLKIT) && __CUDA_API_VER_MAJOR__ < 12
int streams() { return 1; }
#endif

#ifdef __NVCC__
#define HAS_DRIVER 1
#endif
#if defined(HAS_DRIVER) && defined(__clang__)
int threads() { return 1; }
#endif

#ifdef __NVCC__
constexpr bool isSplit = true;
#else
constexpr bool isSplit = false;
#endif
int width() { return isSplit && __GNUC__ < 7 ? 8 : 4; }
