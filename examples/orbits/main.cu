#include <cstdio>

#include "force.cuh"

__global__ void kick(const float2* positions, float2* velocities, float step) {
  int body = blockIdx.x * blockDim.x + threadIdx.x;
  float2 acceleration = pull(positions[body]);
  velocities[body].x += acceleration.x * step;
  velocities[body].y += acceleration.y * step;
}

int main() {
  const long bodies = 1 << 20;
  std::printf("%ld bodies in %ld blocks\n", bodies, blocks_for(bodies));
  float2* state;
  if (cudaMalloc(&state, 2 * bodies * sizeof(float2)) != cudaSuccess) return std::puts("no GPU") < 0;
  cudaMemset(state, 0x3f, 2 * bodies * sizeof(float2));
  kick<<<blocks_for(bodies), 256>>>(state, state + bodies, 0.01f);
  std::puts(cudaGetErrorString(cudaDeviceSynchronize()));
}
