__global__ void child(int* p) { *p = 1; }
#define LIMIT 3
__global__ void parent(int* p, int n) { if (n > LIMIT) child<<<1, 1>>>(p); }
