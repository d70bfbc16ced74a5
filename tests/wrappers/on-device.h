// Calls `run` of each item: on the GPU in a CUDA unit, and else on the host.
#pragma once
#include <cstdio>
#include <cstdlib>

#ifdef __CUDA__
#define ON_DEVICE __device__

template <class T> __global__ void run_kernel(T* items, size_t count) {
  for (size_t index = threadIdx.x; index < count; index += blockDim.x) items[index].run();
}

template <class T> void run_each(T* items, size_t count) {
  T* copies;
  cudaMalloc(&copies, count * sizeof(T));
  cudaMemcpy(copies, items, count * sizeof(T), cudaMemcpyHostToDevice);
  run_kernel<<<1, 256>>>(copies, count);
  cudaMemcpy(items, copies, count * sizeof(T), cudaMemcpyDeviceToHost);
  cudaFree(copies);
  if (const cudaError_t error = cudaGetLastError()) std::puts(cudaGetErrorName(error)), std::exit(2);
}
#else
#define ON_DEVICE

template <class T> void run_each(T* items, size_t count) {
  for (size_t index = 0; index < count; index++) items[index].run();
}
#endif
