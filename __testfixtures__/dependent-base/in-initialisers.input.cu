template <class T> struct Shape {
  __device__ virtual int area(T scale) { return 1; }
  __device__ static constexpr int rank(T) { return 2; }
};

template <class T> struct Tile : Shape<T> {
  int first;
  int second = area(T(2));
  int third = rank(T());
  __device__ Tile(T scale) : first([this, scale] { return area(scale); }()) {}
};

__global__ void run(int* p) { *p = Tile<int>(*p).first; }
