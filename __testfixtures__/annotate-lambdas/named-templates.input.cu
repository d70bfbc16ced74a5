template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <class T> void measured(T* p) { each<<<1, 32>>>([=](int i) { p[i] = 1; }); }
template <class T> void promised(T* p) { each<<<1, 32>>>([=](int i) { p[i] = 2; }); }
template <class T> void wrapped(T* p) { each<<<1, 32>>>([=](int i) { p[i] = 3; }); }
template <class T> void tabled(T* p) { each<<<1, 32>>>([=](int i) { p[i] = 4; }); }
template <class T> struct Array {
  T* p;
  template <class U> void fill(U value) { T* q = p; each<<<1, 32>>>([=](int i) { q[i] = value; }); }
};
const int size = sizeof(&measured<int>);
extern template void promised<int>(int*);
#define WRAPPED(p) wrapped(p)
template <class T> void never(T* p) { WRAPPED(p); }
template <class T> auto entry = &tabled<T>;
template struct Array<int>;
