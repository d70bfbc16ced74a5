struct Sum {
  __device__ Sum() : value(0) {}
  double value;
};
__global__ void add(double* p) {
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
  typedef Sum sums_type[4];
  __align__(16) __attribute__((aligned(__alignof__(sums_type)))) __shared__ unsigned char sums_bytes[sizeof(sums_type)];
  sums_type& sums = reinterpret_cast<sums_type&>(sums_bytes);
#else
  __shared__ __align__(16) Sum sums[4];
#endif
  sums[threadIdx.x].value = *p;
}
