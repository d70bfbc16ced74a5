#include "force.cuh"

__device__ float2 pull(float2 position) {
  double distance = hypot((double)position.x, (double)position.y);
  double scale = -1 / (distance * distance * distance);
  return {position.x * scale, position.y * scale};
}

long blocks_for(long bodies) { return min((bodies + 255) / 256, 65535L); }
