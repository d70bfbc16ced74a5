#pragma once

#ifdef __NVCC__
#define PARTICLES_HD __host__ __device__
#else
#define PARTICLES_HD
#endif

constexpr int kBlockSize = 128;
