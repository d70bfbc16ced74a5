struct Cell { int value; __device__ Cell(int value) : value(value) {} };
template <int N> __device__ int read(int, const void* cell) { return static_cast<const Cell*>(cell)->value; }
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Waddress-of-temporary"
#endif
__global__ void used(int* p) {
  p[0] = read<1>(0, (void*)&Cell(1));
  p[1] = *reinterpret_cast<int*>(&Cell(2));
  p[2] = (&Cell(3))->value;
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif
