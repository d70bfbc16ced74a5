template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <class T> void fill(T* p, T value) { each<<<1, 32>>>([=](int i) { p[i] = value; }); }
template <class T> void clear(T* p) { fill(p, T()); }
