#pragma once
#ifdef __CUDACC__
#define HD __host__ __device__
#else
#define HD
#endif
struct V{ HD float n() const; };
#undef HD
