enum class Mode { find, insert };
struct Equal {
  template <Mode M> __device__ bool operator()(int a, int b) const { return M == Mode::insert && a == b; }
  template <int N> __device__ int operator[](int i) const { return N * i; }
  template <int N> __device__ int operator+(int i) const { return i / N; }
};
template <class Predicate> struct Table {
  Predicate equal;
  __device__ bool has(int key) { return this->equal.template operator()<Mode::insert>(key, 1); }
  __device__ int at(int key) { return equal.template operator[]<4>(key); }
  __device__ int half(int key) { return equal.template operator+ <2>(key); }
};
__global__ void probe(Table<Equal>* table, int* p) { *p = table->has(p[1]) + table->at(p[2]) + table->half(p[3]); }
