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

template <class T> struct Sack : Bag<T> { using typename Bag<T>::Item; };
Sack<int> sack;

#define FIRST(bag) (bag).template at<0>()

template <class T> __device__ T missing(const Bag<T>* bag, typename Bag<T>::Item extra) {
  typedef Bag<T> Own;
  typename Bag<T>::Slot slot{};
  const typename Own::Item* pointer = &extra;
  typename Own::Item* other = &slot.item;
  Bag<typename Bag<T>::Item> nested;
  typename Bag<T>::template Rebind<int>::Item count = Bag<T>::template size<2>();
  for (typename Bag<T>::Item i = 0; i < 2; ++i) count += Bag<T>::width * i;
  return *pointer + *other + count + bag->template at<1>() + bag->template plus<1>(count) + bag->template as<int>(2) + FIRST(nested) + sizeof(typename Bag<T>::Slot);
}

template <class T> __device__ void needless(T* p) {
  T copy = *p;
  Bag<T>::put(&copy);
  p[1] = copy;
}

__global__ void kernel(Bag<int>* bag, int* p) {
  *p = missing(bag, 1);
  needless(p);
}
