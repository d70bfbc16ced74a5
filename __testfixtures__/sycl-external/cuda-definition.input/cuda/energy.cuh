__host__ __device__ float energy(float mass) { return 2 * mass; }
