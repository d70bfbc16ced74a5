template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <class F> int bytes(F) { return sizeof(F); }
int count(int* p) {
  auto add = [=](int i) { atomicAdd(p, i); };
  each<<<1, 1>>>(add);
  return bytes(add);
}
