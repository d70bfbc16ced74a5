template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <class T> struct Array { T* p; };
template <class T> void operator+=(Array<T> a, T value) { each<<<1, 32>>>([=] __host__ __device__ (int i) { a.p[i] += value; }); }
template <class T> void fill(T* p, T value) { each<<<1, 32>>>([=] __host__ __device__ (int i) { p[i] = value; }); }
template <class T> void clear(T* p) { each<<<1, 32>>>([=] __host__ __device__ (int i) { p[i] = 0; }); }
void keep(void (*)(int*));
void run(Array<int> a) {
  a += 1;
  fill(a.p, 2);
  keep(&clear<int>);
}
