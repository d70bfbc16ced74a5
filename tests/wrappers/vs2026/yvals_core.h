#pragma once
#define _STL_COMPILER_PREPROCESSOR 1
#define _MSVC_STL_VERSION 145
#define _MSVC_STL_UPDATE 202604L

#if defined(__CUDACC__) && defined(__CUDACC_VER_MAJOR__)
#if __CUDACC_VER_MAJOR__ < 13
#error STL1002: this nvcc is too old
#endif
#endif
