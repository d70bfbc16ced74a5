__global__ void fill(int* p, int n) {
#pragma unroll 2
again:
  for (int i = 0; i < n; i++) p[i] += i;
  if (p[0] < 0) goto again;
}
