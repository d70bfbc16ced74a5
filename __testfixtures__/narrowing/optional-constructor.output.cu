struct Extent {
  int kind;
  __device__ Extent(unsigned, unsigned) : kind(1) {}
#ifdef SIGNED_EXTENTS
  __device__ Extent(int, int) : kind(2) {}
#endif
};
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__global__ void measure(int* p) { Extent extent{*p, *p}; *p = extent.kind; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
#ifdef WIDE
#define COORDINATE(name) long name;
#else
#define COORDINATE(name) unsigned name;
#endif
struct Point { COORDINATE(x) COORDINATE(y) };
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__global__ void place(Point* to, int* p) { Point point{*p, *p}; *to = point; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
#ifndef RANK
#define RANK 1
#endif
template <bool> struct Only {};
template <> struct Only<true> { typedef int type; };
struct Shape {
  int kind;
  __device__ Shape(unsigned, unsigned) : kind(1) {}
  template <int R = RANK, typename Only<R == 3>::type = 0> __device__ Shape(int, int) : kind(2) {}
};
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__global__ void shape(int* p) { Shape shape{*p, *p}; *p = shape.kind; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
