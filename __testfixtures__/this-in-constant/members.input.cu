template <int N> struct Shape {
  static constexpr __host__ __device__ int rank() { return N; }
  template <int M> static constexpr __host__ __device__ bool has() { return M <= N; }
};
template <class Base> struct Grid : Base {
  __device__ int cells(int side) const {
    static_assert(this->rank() > 0);
    if constexpr (this->template has<3>()) return side * side * side;
    return this->rank() * side;
  }
  __device__ int last() const;
};
template <class Base> __device__ int Grid<Base>::last() const {
  constexpr int axis = this->rank() - 1;
  return axis;
}
__global__ void run(int* p) { *p = Grid<Shape<2>>{}.cells(*p) + Grid<Shape<3>>{}.cells(*p) + Grid<Shape<3>>{}.last(); }
