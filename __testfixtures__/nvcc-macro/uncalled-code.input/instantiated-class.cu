#ifdef __NVCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
#include <cstdlib>
template <class T> struct Buffer {
  T* data;
  BOTH void reserve(int count) { data = (T*)calloc(count, sizeof(T)); }
};
template struct Buffer<float>;
