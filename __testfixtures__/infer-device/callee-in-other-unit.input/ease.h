#pragma once
__host__ __device__ float ease(float x);
