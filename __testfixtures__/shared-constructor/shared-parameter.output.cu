struct Counted { int count = 0; };
template <class T> __global__ void stage(T* p) {
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
  typedef T staged_type[4];
  __attribute__((aligned(__alignof__(staged_type)))) __shared__ unsigned char staged_bytes[sizeof(staged_type)];
  staged_type& staged = reinterpret_cast<staged_type&>(staged_bytes);
#else
  __shared__ T staged[4];
#endif
  staged[threadIdx.x] = p[0];
  __syncthreads();
  p[1] = staged[0];
}
template __global__ void stage(Counted*);
