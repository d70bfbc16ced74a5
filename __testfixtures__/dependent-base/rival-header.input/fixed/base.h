template <class T> struct Base {
  __device__ static int step(T) { return 1; }
};
