__global__ void kernel(int* p) {
  if (p < 0) *p = 0;
}
