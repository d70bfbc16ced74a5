#include <particles/vec3.cuh>

// A __shared__ object outside a function is left for a person.
__shared__ Vec3 corner;

__global__ void clamp_to_box(const Vec3* box, Vec3* position) {
  if (threadIdx.x == 0) corner = *box;
  __syncthreads();
  Vec3& own = position[blockIdx.x * blockDim.x + threadIdx.x];
  own = {fminf(own.x, corner.x), fminf(own.y, corner.y), fminf(own.z, corner.z)};
}
