template <class T, T V> struct integral_constant {
  static constexpr T value = V;
  __device__ constexpr operator T() const { return V; }
};
template <class T, T V> __device__ void add(int& x, integral_constant<T, V> step) {
  asm("add.s32 %0, %0, %1;" : "+r"(x) : "n"(step));
}
__global__ void run(int* p) { add(*p, integral_constant<bool, true>{}); }
