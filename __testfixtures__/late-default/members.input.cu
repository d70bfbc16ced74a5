template <class T, int Kind> struct Table;
template <class T> struct Table<T, 0> {
  __device__ T at(int row, float, bool isWrapped);
  double load(int flag);
  double full() { return load(1); }
};
template <class T> struct Table<T, 1> {
  double load(int flag) { return flag; }
};

template <class T> __device__ T Table<T, 0>::at(int row, float scale = -1.5f, bool isWrapped /* rows */ = true) {
  return isWrapped ? row * scale : 0;
}
template <class T> double Table<T, 0>::load(int flag=0) { return flag; }

__global__ void read(float* out) { *out = Table<float, 0>().at(2); }
double full() { return Table<float, 0>().full(); }
