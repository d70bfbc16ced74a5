template <class T, int D> struct Bins {
  enum { count = 8 };
  static constexpr int rows = D;
  T values[count];
};
template <class T, int D> __device__ T sum(const Bins<T, D>& bins) {
  T sums[(int)bins.count * bins.rows];
  for (T& each : sums) each = bins.values[threadIdx.x];
  return sums[blockIdx.x];
}
template <class B> __device__ float first(const B& bins) {
  float copy[bins.count];
  return copy[0] = bins.values[0];
}
__global__ void run(Bins<float, 2>* p) { p->values[0] = sum(*p) + first(*p); }
