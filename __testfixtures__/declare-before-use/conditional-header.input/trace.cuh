#pragma once
__device__ int last;
__device__ inline void trace(int x) { last = x; }
