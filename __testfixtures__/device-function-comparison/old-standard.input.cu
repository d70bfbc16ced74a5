__device__ int twice(int x) { return 2 * x; }
#define WIDER(test) ((test) ? 64 : 32)
template <int (*F)(int)> int threads() {
  return F == twice ? 64 : 32;
}
template <int (*F)(int)> int blocks() {
  return WIDER(F == twice);
}
int total() { return threads<twice>() * blocks<twice>(); }
