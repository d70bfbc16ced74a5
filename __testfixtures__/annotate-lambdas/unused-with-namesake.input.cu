#include <vector>
template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <class T> struct Array { T* p; };
template <class T> void operator+=(Array<T> a, T value) { each<<<1, 32>>>([=](int i) { a.p[i] += value; }); }
template <class T> void fill(T* p, T value) { each<<<1, 32>>>([=](int i) { p[i] = value; }); }
struct Image { void fill(int) {} };
void clear(Image image, Array<int>) { image.fill(0); }

template <class T> struct Buffer { T* p; void resize(int n) { T* q = p; each<<<1, n>>>([=](int i) { q[i] = 0; }); } };
template <class T> void overloaded(T* p) { each<<<1, 32>>>([=](int i) { p[i] = 0; }); }
template <class T> void specialised(T* p) { each<<<1, 32>>>([=](int i) { p[i] = 0; }); }
template <class T> void discarded(T* p) { each<<<1, 32>>>([=](int i) { p[i] = 0; }); }
template <class T> void switched(T* p) { each<<<1, 32>>>([=](int i) { p[i] = 0; }); }
void overloaded(int* p) { *p = 0; }
template <> void specialised(int* p) { *p = 0; }
template <bool OnGpu, class T> void choose(T* p) {
  if constexpr (OnGpu) discarded(p);
}
void run(int* p, std::vector<int>& sizes) {
  sizes.resize(1);
  overloaded(p);
  specialised(p);
  choose<false>(p);
#ifdef ON_GPU
  switched(p);
#endif
}
template <class T> void idle(T* p) { each<<<1, 32>>>([=](int i) { p[i] = 0; }); }
#define IDLE(p) idle(p)
