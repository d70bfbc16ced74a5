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
