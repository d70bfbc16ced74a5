struct Sum { float value = 0; };
__global__ void add(float* p) {
  [[gnu::aligned(128)]] __shared__ Sum sums[32];
  __shared__ Sum total __attribute__((aligned(64)));
  total.value = sums[threadIdx.x].value = *p;
}

#define BYTES(name) name##_bytes
constexpr int BYTES(tile) = 64;
__global__ void measure(int* p) {
  __shared__ Sum tile;
  tile.value = *p = BYTES(tile);
}
