#pragma once
#ifndef __CUDACC__
#define __host__
#define __device__
#endif
__host__ __device__ int score(int);
