template <class T> struct Bag {
  typedef T Item;
  struct Slot { T item; };
  template <class U> struct Rebind { typedef U Item; };
  template <int N> __device__ T at() const { return N; }
  template <int N> __device__ T plus(int x) const { return N + x; }
  template <class U> __device__ U as(int x) const { return x; }
  template <int N> static __device__ int size() { return N; }
  template <class U> static __device__ void put(U* p) { *p = 1; }
  static const int width = 2;
};

template <class T> struct Sack : Bag<T> { using Bag<T>::Item; };
Sack<int> sack;

#define FIRST(bag) (bag).at<0>()

template <class T> __device__ T missing(const Bag<T>* bag, Bag<T>::Item extra) {
  typedef Bag<T> Own;
  Bag<T>::Slot slot{};
  const Own::Item* pointer = &extra;
  Own::Item* other = &slot.item;
  Bag<Bag<T>::Item> nested;
  typename Bag<T>::Rebind<int>::Item count = Bag<T>::size<2>();
  for (Bag<T>::Item i = 0; i < 2; ++i) count += Bag<T>::width * i;
  return *pointer + *other + count + bag->at<1>() + bag->plus<1>(count) + bag->as<int>(2) + FIRST(nested) + sizeof(Bag<T>::Slot);
}

template <class T> __device__ void needless(T* p) {
  typename T copy = *p;
  Bag<T>::template put(&copy);
  p[1] = copy;
}

__global__ void kernel(Bag<int>* bag, int* p) {
  *p = missing(bag, 1);
  needless(p);
}
