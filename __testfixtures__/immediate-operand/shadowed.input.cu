template <int N> struct Count { __device__ constexpr operator int() const { return N; } };
__global__ void drain() {
  constexpr int N = 1;
  Count<N> left;
  {
    constexpr int N = 2;
    asm volatile("cp.async.wait_group %0; // %1" : : "n"(left), "n"(N));
  }
}
