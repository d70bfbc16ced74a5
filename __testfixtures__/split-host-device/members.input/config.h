#ifndef GEO_CONFIG_H
#define GEO_CONFIG_H
#if defined(__CUDACC__) && !defined(GEO_NO_GPU)
#define GEO_GPU_COMPILER
#endif
#ifdef GEO_GPU_COMPILER
#define GEO_HOST __host__
#define GEO_DEVICE __device__
#else
#define GEO_HOST
#define GEO_DEVICE
#endif
#define GEO_BOTH GEO_HOST GEO_DEVICE
#define GEO_INLINE GEO_BOTH inline
#if defined(__CUDA_ARCH__) && !defined(GEO_NO_GPU)
#define GEO_ARCH __CUDA_ARCH__
#else
#define GEO_ARCH 0
#endif
#define GEO_AT_LEAST(version) (GEO_ARCH >= (version))
#endif
