template <class F> __global__ void each(F f) { f(threadIdx.x); }
auto twice = [](int i) { return 2 * i; };
void start() { each<<<1, 1>>>(twice); }
