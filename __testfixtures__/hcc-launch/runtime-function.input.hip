#include <hip/hip_runtime.h>
#define GRID_AND_BLOCK dim3(1), dim3(64)
hipError_t run(const void* kernel, void** args) { return hipLaunchKernel(kernel, GRID_AND_BLOCK, args, 0, 0); }
hipError_t share(const void* kernel, void** args, size_t bytes) { return hipLaunchKernel(kernel, 1, 64, args, bytes); }
