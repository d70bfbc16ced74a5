template <int N> struct Count {
#ifndef STRICT
  Count() = default;
#endif
  __device__ constexpr explicit Count(int) {}
  __device__ constexpr operator int() const { return N; }
};
template <int N> __device__ void drain(Count<N> left) { asm volatile("cp.async.wait_group %0;" : : "n"(left)); }
__global__ void run() { drain(Count<1>(0)); }
