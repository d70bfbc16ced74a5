#ifndef __CUDACC__
#include <hip/hip_runtime.h>
#endif
#ifdef __CUDA_ARCH__
#include <device_functions.h>
#include "cuda_fp16.h"
#endif
__global__ void k(float* p) { *p = 1; }
