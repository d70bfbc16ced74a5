#include <particles/vec3.cuh>
#include <particles/warp.cuh>

__global__ void pull_to_first(const Vec3* position, Vec3* force) {
  __shared__ Vec3 centre;
  if (threadIdx.x == 0) centre = position[0];
  __syncthreads();

  int index = blockIdx.x * blockDim.x + threadIdx.x;
  Vec3 own = position[index];
  Vec3 offset{centre.x - own.x, centre.y - own.y, centre.z - own.z};
  float inverse = inverse_root(offset.dot(offset) + 1e-6f);
  force[index] = offset.scaled(inverse * inverse * inverse);
}

void apply_gravity(const Vec3* position, int blocks, Vec3* force) {
  pull_to_first << <blocks, kBlockSize >> >(position, force);
}
