__global__ void blur() {}
struct Shape { unsigned x, y, z; };
void run(Shape shape) {
  auto [dim1, dim2, dim3] = shape;
  blur<<<{dim1, dim2, dim3}, 32>>>();
}
