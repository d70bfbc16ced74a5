#include <vector>

template <class T> struct List : std::vector<T> {
  using std::vector<T>::vector;
  T& operator[](int i) { return this->std::vector<T>::operator[](i); }
  T& first() { return this->front(); }
};

struct Table : std::vector<int> {
  int count = 0;
  int second() { return (*this)[1]; }
  int counted() { return count; }
};

struct Holder {
  List<int> list;
  std::vector<int> values;
  int head() { return list.front(); }
  int value() { return this->values[0]; }
};

__global__ void kernel(int* out, List<int>* list, Table* table, Holder* holder) {
  *out = (*list)[0] + list->first() + table->second() + table->counted() + holder->head() + holder->value();
}
