template <class T> struct Base {
  __device__ virtual int step(T) { return 2; }
};
