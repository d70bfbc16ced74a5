__global__ void kernel(int* p) {
  if (__CUDACC_VER_MAJOR__ > 10) *p = 100 * __CUDACC_VER_MAJOR__ + __CUDACC_VER_MINOR__;
}
