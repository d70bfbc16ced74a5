__global__ void blur() {}
void run() {
  unsigned dim3{4};
  blur<<<{1, 2, dim3 + 1}, 32>>>();
}
