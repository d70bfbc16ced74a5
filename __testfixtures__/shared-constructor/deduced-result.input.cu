struct Sum { float value = 0; };
__device__ decltype(auto) snapshot(float x) {
  __shared__ Sum sum;
  sum.value = x;
  return sum;
}
