template <class T> __device__ unsigned volume(T size) { return size.x * size.y * size.z; }
__device__ int kind(uint3) { return 1; }
__device__ int kind(dim3) { return 2; }

__global__ void kernel(unsigned* p) {
  auto thread = static_cast<uint3>(threadIdx);
  uint3 block = blockIdx;
  p[thread.x + block.x] = volume(static_cast<dim3>(blockDim)) + blockDim.x;
  p[0] = kind(static_cast<dim3>(gridDim));
}
