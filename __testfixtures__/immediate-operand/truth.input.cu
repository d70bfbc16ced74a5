template <class T, T V> struct integral_constant {
  static constexpr T value = V;
  __device__ constexpr operator T() const { return V; }
};
template <bool B> struct Flag { __device__ constexpr operator bool() const { return B; } };
template <bool B> __device__ void add(int& x, Flag<B> carry) { asm("add.s32 %0, %0, %1;" : "+r"(x) : "n"(carry)); }
template <bool B> __device__ void sub(int& x, integral_constant<bool, B> borrow) {
  asm("sub.s32 %0, %0, %1;" : "+r"(x) : "n"(borrow));
}
template <size_t N> __device__ void shift(int& x, integral_constant<size_t, N> by) {
  asm("shl.b32 %0, %0, %1;" : "+r"(x) : "n"(by));
}
__global__ void run(int* p) {
  add(p[0], Flag<true>{});
  sub(p[1], integral_constant<bool, true>{});
  shift(p[2], integral_constant<size_t, 2>{});
}
