#pragma once
#define TILE 32
__device__ inline bool isSet(int* p) { return p >= 0; }
