constexpr int times = 0;
__global__ void fill(int* p) {
#pragma unroll 1
#pragma unroll times
  for (int i = 0; i < 8; i++) p[i] = i;
}
