void trace(int);
template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <class T> void clear(T* p) {
  each<<<1, 1>>>([=](auto i) {
    if constexpr (sizeof(T) == 16) trace(1);
    p[i] = 0;
  });
}
void run(float* p) { clear(p); }
