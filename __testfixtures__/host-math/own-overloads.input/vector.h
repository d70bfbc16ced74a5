#pragma once
// No number converts to a float2.
__host__ __device__ inline float2 max(float2 a, float2 b) { return {fmaxf(a.x, b.x), fmaxf(a.y, b.y)}; }
