#include "parts.h"
__device__ Lane::Lane() : id(threadIdx.x) {}
__device__ int Tint::operator()(int i) const { return i; }
