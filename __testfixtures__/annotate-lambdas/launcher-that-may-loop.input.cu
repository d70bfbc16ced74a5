template <class F> __global__ void each(F f) { f(0); }
#ifdef ON_GPU
template <class F> void forall(F f) { each<<<1, 1>>>(f); }
#else
template <class F> void forall(F f) { f(0); }
#endif
void clear(int* p) { forall([=](int i) { p[i] = 0; }); }
