struct Extent {
  int kind;
  __device__ Extent(unsigned, unsigned) : kind(1) {}
#ifdef SIGNED_EXTENTS
  __device__ Extent(int, int) : kind(2) {}
#endif
};
__global__ void measure(int* p) { Extent extent{*p, *p}; *p = extent.kind; }
