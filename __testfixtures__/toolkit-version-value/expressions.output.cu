__global__ void kernel(int* p) {
  if ((CUDART_VERSION / 1000) > 10) *p = 100 * (CUDART_VERSION / 1000) + (CUDART_VERSION % 1000 / 10);
}
