#include <cstdlib>

#define CUDA_CHECK(call) ((call) == cudaSuccess ? (void)0 : std::abort())

float* upload(const float* values, size_t bytes) {
  float* copy = nullptr;
  CUDA_CHECK(cudaMalloc(&copy, bytes));
  if (cudaMemcpy(copy, values, bytes, cudaMemcpyHostToDevice) != cudaSuccess) return nullptr;
  CUDA_CHECK(cudaDeviceSynchronize());  // cudaFree(copy) is the caller's job
  return copy;
}
