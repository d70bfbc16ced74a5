#pragma once
__host__ __device__ inline void add(float* sum, float value) {
#ifdef __CUDA_ARCH__
  gpu_add(sum, value);
#else
  *sum += value;
#endif
}
