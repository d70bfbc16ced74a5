struct Sum {
  __device__ Sum() : value(0) {}
  double value;
};
__global__ void add(double* p) {
  __shared__ __align__(16) Sum sums[4];
  sums[threadIdx.x].value = *p;
}
