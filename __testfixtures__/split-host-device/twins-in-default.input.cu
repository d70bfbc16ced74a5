#ifdef __CUDA_ARCH__
__device__ inline int lane() { return threadIdx.x & 31; }
#else
inline int lane() { return 0; }
#endif
struct Ctx { int id = lane(); __host__ __device__ Ctx() {} };
__host__ __device__ inline int f() { Ctx c; return c.id; }
__global__ void k(int* p) { *p = f(); }
