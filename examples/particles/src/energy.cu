#include <particles/vec3.cuh>
#include <particles/warp.cuh>

__global__ void kinetic_energy(const Vec3* velocity, float* total) {
  register int index = blockIdx.x * blockDim.x + threadIdx.x;
  float energy = warp_sum(0.5f * velocity[index].dot(velocity[index]));
  if (lane_id() == 0) atomicAdd(total, energy);
}

void add_kinetic_energy(const Vec3* velocity, int blocks, float* total) {
  kinetic_energy << <blocks, kBlockSize >> >(velocity, total);
}
