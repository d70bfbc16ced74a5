template <class F> __global__ void each(F f) { f(); }
void count(int* p) { each<<<1, 1>>>([=] ON_DEVICE () mutable { ++*p++; }); }
