template <class T> struct Counted { int swaps; __host__ __device__ void swap(T& a, T& b) { ++swaps; } };
template <class T> struct Sorter : Counted<T> {
  void onHost(T& a, T& b) { swap(a, b); }
  __device__ void onDevice(T& a, T& b) { this->swap(a, b); }
};
void order(Sorter<int>* s, int* p) { s->onHost(p[0], p[1]); }
__global__ void k(Sorter<int>* s, int* p) { s->onDevice(p[0], p[1]); }
