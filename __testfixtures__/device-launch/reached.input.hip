#include <hip/hip_runtime.h>
#include <algorithm>
#include <execution>
#define START(kernel, p) kernel<<<1, 1>>>(p)

__global__ void child(int* p) { *p = 1; }
struct Grid {
  __device__ void refine(int* p) { START(child, p); }
};
__host__ __device__ void either(int* p) { hipLaunchKernelGGL(child, 1, 1, 0, 0, p); }
__host__ __device__ void neverOnDevice(int* p) { child<<<1, 1>>>(p); }
__global__ void parent(Grid grid, int* p) { grid.refine(p); either(p); }

void offloaded(int& x) { child<<<1, 1>>>(&x); }
void sequential(int& x) { child<<<1, 1>>>(&x); }
void run(int* p) {
  neverOnDevice(p);
  std::for_each(std::execution::par_unseq, p, p + 8, [](int& x) { offloaded(x); });
  std::for_each(std::execution::seq, p, p + 8, [](int& x) { sequential(x); });
}
