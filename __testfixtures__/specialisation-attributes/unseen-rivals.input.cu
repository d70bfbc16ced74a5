#include <utility>
template <class T> struct Id {
  int value;
  __device__ bool operator==(const Id&) const { return false; }
  operator int() const { return value; }
};
template <> __host__ __device__ bool Id<int>::operator==(const Id&) const { return true; }
bool same(Id<int> a, Id<int> b) { return a == b; }

template <class T> __device__ void swap(Id<T>& a, Id<T>& b) { a.value = b.value; }
template <> __host__ __device__ void swap<int>(Id<int>& a, Id<int>& b) { a.value = b.value = 0; }
void turn(Id<int>& a, Id<int>& b) {
  using std::swap;
  swap(a, b);
}
