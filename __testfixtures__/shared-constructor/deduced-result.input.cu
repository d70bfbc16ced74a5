struct Sum { float value = 0; };
__device__ decltype(auto) snapshot(float x) {
  __shared__ Sum sum;
  sum.value = x;
  return sum;
}
__device__ float doubled(float x) {
  __shared__ Sum sum;
  __decltype(sum) copy = sum;
  return copy.value += x;
}
__device__ int alignment() {
  __shared__ __align__(32) Sum sums[3];
  return __alignof__(sums);
}
