#ifdef __CUDACC_RELAXED_CONSTEXPR__
constexpr int BLOCK = 256;
#else
constexpr int BLOCK = 128;
#endif
int block() { return BLOCK; }

#if !defined(_MSC_VER) && !defined(__NVCC__)
#define NORETURN [[noreturn]]
#else
#define NORETURN
#endif

int paths() {
  int count = 1;
#ifdef __CUDACC_RELAXED_CONSTEXPR__
  count++;
#endif
  return count;
}

#ifndef __CUDACC_RELAXED_CONSTEXPR__
#define STRICT
#endif
#ifdef STRICT
int mode() { return 0; }
#else
int mode() { return 1; }
#endif

#ifdef __CUDACC_RELAXED_CONSTEXPR__
int extra() { return 1; }
#endif

#define TEXT(x) #x
#define VALUE_TEXT(x) TEXT(x)
#ifdef __NVCC__
const char* backend = "CUDA " VALUE_TEXT(__CUDACC_VER_MAJOR__);
#else
const char* backend = "CPU";
#endif

#ifdef __CUDACC_VER_MAJOR__
#define TOOLKIT __CUDACC_VER_MAJOR__
#else
#define TOOLKIT 11
#endif
#define AT_LEAST(major) (TOOLKIT >= (major))
#if AT_LEAST(10)
int recent() { return 1; }
#endif
int toolkit() {
#if __NVCC__ && defined(__CUDACC_RELAXED_CONSTEXPR__)
  return 1;
#endif
  return 0;
}
