#pragma once

template <class T> __host__ __device__ T clamp(T x, T top) { return max(min(x, top), T(0)); }
