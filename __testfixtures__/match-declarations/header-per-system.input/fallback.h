#pragma once
__host__ __device__ inline int upper(int c) { return c & ~32; }
