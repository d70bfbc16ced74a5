template <class F> __global__ void each(F f) { f(threadIdx.x); }

template <bool OnGpu> void clear(float* p) {
  if constexpr (OnGpu) each<<<1, 1>>>([=](int i) { p[i] = 0; });
  else p[0] = 0;
}
void reset(float* p) { clear<false>(p); }
