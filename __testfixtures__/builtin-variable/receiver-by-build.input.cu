struct Flat {
  __device__ Flat(uint3) {}
  __device__ Flat(dim3) {}
};
struct Typed {
  bool isTemporary;
  template <class T> __device__ Typed(T&&) : isTemporary(__is_same(T, uint3)) {}
};
#ifndef INDEX
#define INDEX Flat
#endif
__global__ void mark() { INDEX at(threadIdx); }
