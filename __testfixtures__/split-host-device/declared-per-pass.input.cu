#ifdef __CUDA_ARCH__
typedef unsigned word;
__device__ word bits(int x) { return __popc(x); }
#else
typedef unsigned long wide;
wide bits(int x) { return x; }
#endif

#ifdef __CUDA_ARCH__
#define DEVICE __device__
#else
#define DEVICE
#endif
template <class T> DEVICE int count(T) { return 1; }
#ifdef __CUDA_ARCH__
template <> __device__ int count<int>(int x) { return __popc(x); }
#endif

__host__ __device__ int both(int x) { return bits(x) + count(x); }

// Square::area would no longer override.
#ifdef __CUDA_ARCH__
#define SHARED __host__ __device__
#else
#define SHARED
#endif
struct Shape { SHARED virtual int area() { return 0; } };
#ifndef __CUDA_ARCH__
struct Square : Shape { int area() { return 4; } };
#endif

// The bare declaration would clash with both sides.
int helper(int);
#ifdef __CUDA_ARCH__
#define LATE __device__
#else
#define LATE
#endif
LATE int helper(int x) { return x + 1; }

// Sink::sync would no longer override the library's.
#include <streambuf>
#ifdef __CUDA_ARCH__
#define EITHER __host__ __device__
#else
#define EITHER
#endif
struct Buffer : std::streambuf {};
struct Sink : Buffer { EITHER int sync() { return 7; } };

// Only a __device__ function can overload the library's strlen.
#include <string.h>
#ifdef __CUDA_ARCH__
#define OWN __device__
#else
#define OWN
#endif
#ifdef __CUDA_ARCH__
OWN size_t strlen(const char* text) { return *text ? 1 + strlen(text + 1) : 0; }
#endif
