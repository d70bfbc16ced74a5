#include <cuda_fp16.h>
#if defined(__clang__) && defined(__CUDA__)
#include "clangify_loads.h"
#endif
#if defined(__clang__) && defined(__CUDA__)
#include "clangify_intrinsics.h"
#endif

template <class T> __device__ void move(T* p) {
  __stwb(p, __ldca(p + 1));
  __stcg(p + 2, __ldcg(p + 3));
  __stcs(p + 4, __ldcs(p + 5));
  __stwt(p + 6, __ldlu(p + 7));
  p[8] = __ldcv(p + 9);
}

template <class... T> __device__ void moveEach(void* p) { (move(static_cast<T*>(p)), ...); }

__global__ void everyType(void* p) {
  moveEach<char, signed char, unsigned char, char2, char4, uchar2, uchar4>(p);
  moveEach<short, unsigned short, short2, short4, ushort2, ushort4>(p);
  moveEach<int, unsigned, int2, int4, uint2, uint4, long, unsigned long>(p);
  moveEach<long long, unsigned long long, longlong2, ulonglong2>(p);
  moveEach<float, float2, float4, double, double2, __half>(p);
}

__global__ void others(float* p, unsigned* bits) {
  __stcs(p, 1.0);
  p[1] = __tanhf(p[2]);
  __prof_trigger(3);
  *bits = __nv_bswap32(*bits) + __isGridConstant(p);
}
