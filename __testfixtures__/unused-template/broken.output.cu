template <class T> struct Ring {
  T first;
  __device__ T head() const {
#if defined(__clang__) && defined(__CUDA__)
    static_assert(false, "head cannot be instantiated: no member named 'frist' in 'Ring<T>'");
#else
  return this->frist;
#endif
  }
  __device__ T last() const;
  __device__ T get() const { return first; }
  __device__ T repairable() const {
    typename Ring<T*>::Item* item = nullptr;
    return **item;
  }
  typedef T Item;
};

template <class T>
__device__ T Ring<T>::last() const {
#if defined(__clang__) && defined(__CUDA__)
  static_assert(false, "last cannot be instantiated: use of undeclared identifier 'lenght'");
#else
  // Walks the ring.
  #pragma unroll
  for (int i = 0; i < lenght; ++i) step(lenght);
  return first;
#endif
}

__global__ void kernel(Ring<int>* ring) { ring->first = ring->get() + 1; }
