#pragma once
#include <hip/hip_runtime.h>

template <class F> __global__ void start(F f) { f(blockIdx.x * blockDim.x + threadIdx.x); }

inline auto launch(int threads) {
  return [=](auto f) { hipLaunchKernelGGL((start<decltype(f)>), dim3(1), dim3(threads), 0, 0, f); };
}

template <class T, class... In> auto elementwise(int n, T* out, In*... in) {
  return [=](auto op) {
    launch(n)([=](auto i) { out[i] = op(in[i]...); });
  };
}
