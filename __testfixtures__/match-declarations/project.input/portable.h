#pragma once
#ifdef __CUDACC__
#define ANYWHERE __host__ __device__
#else
#define ANYWHERE
#endif
#define ANYWHERE_INLINE ANYWHERE inline
