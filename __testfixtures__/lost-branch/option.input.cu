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
