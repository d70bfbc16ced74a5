#ifndef __CUDACC__
#define __device__
#endif
template <class T> struct Table { T* rows; __device__ T at(long row); __device__ T first(int* hits); };
#ifdef __CUDACC__
template <class T> __device__ T Table<T>::at(long row = 1'000) { return rows[row]; }
template <class T> __device__ T Table<T>::first(int* hits = nullptr) { return hits ? *hits : *rows; }
__global__ void read(Table<int> table, int* out) { *out = table.at() + table.first(out); }
#endif
