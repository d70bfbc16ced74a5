#ifdef USE_GPU
template <class F> __global__ void apply(F f) { f(0); }
template <class F> void run(F f) { apply<<<1, 1>>>(f); }
#else
template <class F> void run(F f) { f(0); }
void clear(int* values) {
  run([=](int i) { values[i] = 0; });
}
#endif
