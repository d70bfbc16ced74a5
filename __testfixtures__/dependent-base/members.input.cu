template <class T> struct Root {
  T seed;
};

template <class T> struct Store : Root<T> {
  typedef T Item;
  enum { rows = 2 };
  static const int columns = 3;
  T total;
  __device__ void reset() { total = 0; }
  __device__ void add(T x) { total += x; }
  template <int N> __device__ T times() const { return total * N; }
  static __device__ int depth() { return 4; }
};

template <class T> struct Table : public Store<T> {
  Item cells[rows];
  static __device__ int volume() { return columns * depth(); }
  __device__ T fill(T x);
};

template <class U> __device__ U Table<U>::fill(U x) {
  reset();
  add(x);
  Item row[columns] = {seed};
  return row[0] + total + times<2>();
}

template <class Base> struct Doubled : Base {
  __device__ int get() { return 2 * total; }
};

__global__ void kernel(Doubled<Table<int>>* table) { table->cells[0] = table->fill(table->volume()) + table->get(); }
