#include <cuda/std/cstddef>

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
#define BACKEND CUDA
#define CUDA_DEVICE __device__
#define PASTED JOIN(BACKEND, _DEVICE)
#define BORROWED inline _CCCL_DEVICE
#define RETURNS(T) _CCCL_DEVICE T
#define SPELLED __attribute__((device))
#define VECTOR(n) JOIN(float, n)

PASTED int pasted(int x) { return x; }
BORROWED int borrowed(int x) { return x; }
RETURNS(int) wrapped(int x) { return x; }
SPELLED int spelled(int x) { return x; }
struct Counter {
  PASTED Counter() {}
};
__host__ __device__ VECTOR(2) unmarked(float2 v) { return v; }

__global__ void kernel(int* out, float2* v) {
  Counter counter;
  *out = pasted(1) + borrowed(2) + wrapped(3) + spelled(4);
  *v = unmarked(*v);
}
