__global__ void blur() {}
struct Shape {
  unsigned dim3() const { return 3; }
  void run() { blur<<<{1, 2, dim3()}, 32>>>(); }
};
