__global__ void clamp(uint3* out, int i, int j, int n, int m) {
  uint3 corner = {i < n ? i : n, j > m ? j : m};
  *out = corner;
}
