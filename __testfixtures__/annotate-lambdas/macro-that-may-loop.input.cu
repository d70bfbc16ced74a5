template <class F> __global__ void k(F f) { f(threadIdx.x); }
template <class F> void loop(int n, F f) { for (int i = 0; i < n; i++) f(i); }
#ifdef USE_GPU
#define FORALL(n, f) k<<<1, n>>>(f)
#else
#define FORALL(n, f) loop(n, f)
#endif
void h(int* p) { FORALL(4, [=](int i) { p[i] = 1; }); }
