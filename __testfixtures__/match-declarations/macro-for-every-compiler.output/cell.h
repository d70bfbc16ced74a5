#pragma once
#if defined(__CUDACC__) || defined(__HIPCC__)
#define CLANGIFY_DEVICE __device__
#else
#define CLANGIFY_DEVICE
#endif
#define DEVICE __device__
struct Cell {
  int value;
  CLANGIFY_DEVICE int get() const;
};
