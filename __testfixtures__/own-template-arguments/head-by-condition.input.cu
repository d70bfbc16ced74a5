struct Grid { template <class T> __device__ int size(); template <class T> __device__ int bits(); };
#ifndef _ONE_TYPE
template <class T>
#else
typedef float T;
template <>
#endif
__device__ int Grid::size<T>() { return sizeof(T); }

#ifdef _ONE_TYPE
template <>
#else
template <class T>
#endif
__device__ int Grid::bits<T>() { return 8 * sizeof(T); }
