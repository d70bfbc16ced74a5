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
