__global__ void kernel(int* p, float* q) {
  if (p != 0) *p = 1;
  if (0 != q) *q = 1;
  if (q == 0) *p = 2;
}
