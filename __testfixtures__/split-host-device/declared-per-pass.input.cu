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

// The definition is an overload in the host pass, and would clash with both sides.
#ifdef __CUDA_ARCH__
#define PROTO __device__
#else
#define PROTO
#endif
PROTO int twice(int x);
__device__ int twice(int x) { return 2 * x; }

// So would a declaration that a macro writes.
#ifdef __CUDA_ARCH__
#define GAIN __device__
#else
#define GAIN
#endif
#define DECLARE(name) __device__ float name(float);
DECLARE(gain)
GAIN float gain(float x) { return 2 * x; }

// Only a host function can overload CUDA's atomicAdd.
#ifdef __CUDA_ARCH__
#define SERIAL __host__ __device__
#else
#define SERIAL
#endif
#ifndef __CUDA_ARCH__
SERIAL inline int atomicAdd(int* p, int x) { return (*p += x) - x; }
#endif

// The same, written by a macro.
#ifdef __CUDA_ARCH__
#define PORTABLE __host__ __device__
#else
#define PORTABLE
#endif
#define STAND_IN(name, value) PORTABLE inline int name(unsigned x) { return value; }
#ifndef __CUDA_ARCH__
STAND_IN(__clz, __builtin_clz(x))
#endif

// The host would lose the values of limit and of table.
#ifdef __CUDA_ARCH__
#define GLOBAL __device__
#else
#define GLOBAL
#endif
constexpr int three = 3;
GLOBAL int limit(three);

#ifdef __CUDA_ARCH__
#define ANY __host__ __device__
#else
#define ANY
#endif
#ifndef __CUDA_ARCH__
ANY int table[] = {1, 2};
#endif

// The host would call Plain::size.
#ifdef __CUDA_ARCH__
#define HIDING __host__ __device__
#else
#define HIDING
#endif
struct Plain { int size(int) { return 1; } };
struct Padded : Plain { using Plain::size; HIDING int size(int) { return 2; } };

// Neither a local class, nor a macro, nor a mixin would override any more.
#ifdef __CUDA_ARCH__
#define LOCAL __host__ __device__
#else
#define LOCAL
#endif
struct Task { LOCAL virtual int cost() { return 0; } };
#ifdef __CUDA_ARCH__
#define WRITTEN __host__ __device__
#else
#define WRITTEN
#endif
struct Node { WRITTEN virtual int kind() { return 0; } };
#define KIND(n) int kind() { return n; }
#ifdef __CUDA_ARCH__
#define MIXED __host__ __device__
#else
#define MIXED
#endif
struct Layer { MIXED virtual int depth() { return 0; } };
template <class Base> struct Deep : Base { int depth() { return 1; } };
#ifndef __CUDA_ARCH__
int cost_of_idling() { struct Idle : Task { int cost() { return 1; } } idle; return idle.cost(); }
struct Leaf : Node { KIND(1) };
#endif
