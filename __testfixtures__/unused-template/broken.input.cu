template <class T> struct Ring {
  T first;
  __device__ T head() const { return this->frist; }
  __device__ T last() const;
  __device__ T get() const { return first; }
  __device__ T repairable() const {
    Ring<T*>::Item* item = nullptr;
    return **item;
  }
  typedef T Item;
};

template <class T>
__device__ T Ring<T>::last() const {
  // Walks the ring.
  #pragma unroll
  for (int i = 0; i < lenght; ++i) step(lenght);
  return first;
}

__global__ void kernel(Ring<int>* ring) { ring->first = ring->get() + 1; }
