#include <cstdio>
#define JOIN(a, b) a##b
#define LOG(format, ...) printf(format, ##__VA_ARGS__)
#if LEVEL > 1
#define TUNED(release) JOIN(tuned, release)
#else
#define TUNED(release) (release / 3)
#endif
int tuned12 = 4;
int tile() { return TUNED(__CUDACC_VER_MAJOR__); }
void greet() { LOG("CUDA %d", (CUDART_VERSION / 1000)); }
#define TEXT(x) #x
#define VALUE_TEXT(x) TEXT(x)
#define RELEASE __CUDACC_VER_MAJOR__
const char* release = VALUE_TEXT(RELEASE);
#ifdef __NVCC__
const char* update = VALUE_TEXT(__CUDACC_VER_MINOR__);
#endif
