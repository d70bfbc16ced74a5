struct Extent {
  int kind;
  __device__ Extent(unsigned, unsigned) : kind(1) {}
#ifdef SIGNED_EXTENTS
  __device__ Extent(int, int) : kind(2) {}
#endif
};
__global__ void measure(int* p) { Extent extent{*p, *p}; *p = extent.kind; }
#ifdef WIDE
#define COORDINATE(name) long name;
#else
#define COORDINATE(name) unsigned name;
#endif
struct Point { COORDINATE(x) COORDINATE(y) };
__global__ void place(Point* to, int* p) { Point point{*p, *p}; *to = point; }
