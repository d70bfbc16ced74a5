#include <hip/hip_runtime.h>
__global__ void clear(int* p) { *p = 0; }
__global__ void idle() {}
struct Table {
  int hipLaunchKernel(int, int, int, int, int, int, int);
};
void run(Table& table, hipStream_t stream) {
  const void* function = reinterpret_cast<const void*>(idle);
  hipLaunchKernel(function, dim3(1), dim3(1), 0, 0, stream);
  table.hipLaunchKernel(1, 2, 3, 4, 5, 6, 7);
}
