template <int N> struct Count { __device__ constexpr operator int() const { return N; } };
__global__ void drain() {
  Count<1> left;
  asm volatile("cp.async.wait_group %0;" : : "n"(static_cast<int>(decltype(left){})));
}
