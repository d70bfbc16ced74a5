__global__ void agree(int* p, int* q, int* out) { *out = p > 0 == 0 < q; }
