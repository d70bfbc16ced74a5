#pragma once
#if !(defined(__NVCC__) || (defined(__clang__) && defined(__CUDA__)))  // for g++
#define ON_BOTH
#else
#define ON_BOTH __host__ __device__
#endif

#if (defined(__NVCC__) || (defined(__clang__) && defined(__CUDA__))) && !defined(NO_GPU)
#define HAVE_GPU
#endif

#ifdef __NVCC__
#pragma nv_diag_suppress 177
#define NO_CHECK _Pragma("nv_exec_check_disable")
#else
#define NO_CHECK
#endif

#ifdef __NVCC__
#define INLINER_BUG_WORKAROUND __noinline__
#else
#define INLINER_BUG_WORKAROUND
#endif

#ifdef __NVCC__
#define COMPILER "nvcc"
#elif defined(__clang__)
#define COMPILER "clang"
#endif

#if ((__CUDACC_VER_MAJOR__ >= 9 || (defined(__clang__) && defined(__CUDA__) && CUDART_VERSION >= 9000)) && defined(__CUDA_ARCH__) && \
     __CUDA_ARCH__ >= 300)
#define HAVE_SYNC
#endif

#if __CUDACC_VER_MAJOR__ >= 11 || CUDA_VERSION >= 11000
#define HAVE_BFLOAT
#endif
