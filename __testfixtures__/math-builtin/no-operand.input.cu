template <class... T> __device__ double grown(T... x) { return __builtin_exp(x...); }
__global__ void grow(double* p) {
  p[0] = grown(p[0]);
  p[1] = __builtin_exp({p[1]});
}
