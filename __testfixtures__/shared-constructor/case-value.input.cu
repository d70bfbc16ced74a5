struct Sum { float value = 0; static constexpr int size = 4; };
__global__ void add(float* p, int n) {
  __shared__ Sum sum;
  switch (n) { case 2 * sum.size: sum.value = *p; }
}
