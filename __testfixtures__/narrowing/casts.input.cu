#define HALF (width / 2)

struct Extent { size_t bytes; float scale; };

template <class T> __device__ uint2 pairOf(T n) { return {n, 1}; }

template <class T> __device__ float weight(T n) {
  const float weights[2][1] = {{n}, {n + 1}};
  Extent extent = {n, 1};
  return weights[1][0] + extent.bytes;
}

__global__ void kernel(uint2* out, Extent* extent, int width, double scale) {
  uint2 size = {width, min(width, 4) + 1};
  out[0] = size;
  uint2 half = {HALF, 0};
  out[1] = half;
  out[2] = pairOf(width);
  Extent scaled = {.bytes = width, .scale = scale * weight(width)};
  *extent = scaled;
  const char bytes[] = {200, 1};
  out[3].x = bytes[threadIdx.x];
}
