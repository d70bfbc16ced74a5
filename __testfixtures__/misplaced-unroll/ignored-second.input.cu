__global__ void k(int* p) {
#pragma unroll 1
#pragma nounroll
  for (int i = 0; i < 4; ++i) p[i] = i;
#pragma unroll 1
#pragma unroll -1
  for (int i = 0; i < 4; ++i) p[i + 8] = i;
#pragma unroll 1
#pragma unroll 0
  for (int i = 0; i < 4; ++i) p[i + 16] = i;
}
