#pragma once
#define _STL_COMPILER_PREPROCESSOR 1
#define _MSVC_STL_VERSION 142
#define _MSVC_STL_UPDATE 202104L

#if !defined(_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH) && defined(__CUDACC__)
#if __CUDACC_VER_MAJOR__ < 10
#error STL1002: this nvcc is too old
#endif
#endif
