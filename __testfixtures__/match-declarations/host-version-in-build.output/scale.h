#pragma once
#if defined(__CUDACC__) || defined(__HIPCC__)
#define CLANGIFY_HOST_DEVICE __host__ __device__
#else
#define CLANGIFY_HOST_DEVICE
#endif
struct Scale {
  CLANGIFY_HOST_DEVICE float apply(float) const;
  float by;
};
