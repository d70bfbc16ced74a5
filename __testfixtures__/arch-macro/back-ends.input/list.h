#pragma once
struct List {
  int count;
#ifndef __CUDA_ARCH__
  int size() const { return count; }
#endif
};
