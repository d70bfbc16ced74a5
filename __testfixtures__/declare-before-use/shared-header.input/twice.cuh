#pragma once
template <class T> __device__ T twice(T x) { return scale(x); }
