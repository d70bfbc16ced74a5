__global__ void skip(element* p, void** out) { *out = p + 2; }
