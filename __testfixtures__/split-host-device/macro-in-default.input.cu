__host__ __device__ inline int lane() {
#ifdef __CUDA_ARCH__
  return threadIdx.x;
#else
  return 0;
#endif
}
#define MY_LANE lane()
struct Ctx { int id = MY_LANE; };
__global__ void k(int* p) { Ctx c; *p = c.id; }
