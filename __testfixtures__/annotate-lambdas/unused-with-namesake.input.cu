template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <class T> struct Array { T* p; };
template <class T> void operator+=(Array<T> a, T value) { each<<<1, 32>>>([=](int i) { a.p[i] += value; }); }
template <class T> void fill(T* p, T value) { each<<<1, 32>>>([=](int i) { p[i] = value; }); }
struct Image { void fill(int) {} };
void clear(Image image, Array<int>) { image.fill(0); }
