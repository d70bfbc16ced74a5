template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <class T> struct Array { T* p; };
template <class T> void operator+=(Array<T> a, T value) { each<<<1, 32>>>([=](int i) { a.p[i] += value; }); }
template <class T> void fill(T* p, T value) { each<<<1, 32>>>([=](int i) { p[i] = value; }); }
template <class T> void clear(T* p) { each<<<1, 32>>>([=](int i) { p[i] = 0; }); }
void keep(void (*)(int*));
void run(Array<int> a) {
  a += 1;
  fill(a.p, 2);
  keep(&clear<int>);
}
template <class T> void listed(T* p) { each<<<1, 32>>>([=](int i) { p[i] = 1; }); }
template <class T> void wrapped(T* p) { each<<<1, 32>>>([=](int i) { p[i] = 2; }); }
template <class T> void tabled(T* p) { each<<<1, 32>>>([=](int i) { p[i] = 3; }); }
template <class T> struct Grid {
  static void reset(T* p) { each<<<1, 32>>>([=](int i) { p[i] = 4; }); }
};
#define INSTANTIATE(T) template void listed<T>(T*);
INSTANTIATE(int)
#define WRAPPED(p) wrapped(p)
void start(int* p) { WRAPPED(p); }
auto entry = &tabled<int>;
template struct Grid<float>;
