__global__ void clamp(uint3* out, int i, int j, int n, int m) {
  uint3 corner = {static_cast<unsigned int>(i < n ? i : n), static_cast<unsigned int>(j > m ? j : m)};
  *out = corner;
}
