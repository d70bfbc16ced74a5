__global__ void sum(float* p, int n) {
#pragma unroll 2
  for (int i = 0; i < n; i++) *p += p[i];
#pragma unroll 2
#pragma unroll 2000000000000
  for (int i = 0; i < n; i++) *p *= p[i];
}
