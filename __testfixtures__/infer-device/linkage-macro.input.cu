#define API(type) extern "C" type
API(int) twice(int x) { return 2 * x; }
__host__ __device__ inline int call(int x) { return twice(x); }
__global__ void apply(int* p) { *p = call(*p); }
