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
  typename Table::Item cells[Table::rows];
  static __device__ int volume() { return Table::columns * Table::depth(); }
  __device__ T fill(T x);
};

template <class U> __device__ U Table<U>::fill(U x) {
  this->reset();
  this->add(x);
  typename Table::Item row[Table::columns] = {this->seed};
  return row[0] + this->total + this->template times<2>();
}

template <class Base> struct Doubled : Base {
  __device__ int get() { return 2 * this->total; }
};

__global__ void kernel(Doubled<Table<int>>* table) { table->cells[0] = table->fill(table->volume()) + table->get(); }
