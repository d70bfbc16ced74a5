__global__ void fill(float* p) {
#pragma unroll 1
  each_lane p[lane] = 1;
#pragma unroll 1
  EACH_LANE *p = 2;
}
