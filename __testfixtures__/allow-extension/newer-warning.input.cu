template <class T> __device__ auto address() { return &T::template one; }
