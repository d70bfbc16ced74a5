// What nvcc has and clang lacks: the numbers of the toolkit's version.
// Written by clangify. Other compilers see nothing here.
#if defined(__clang__) && defined(__CUDA__) && !defined(CLANGIFY_VERSION_H)
#define CLANGIFY_VERSION_H

#pragma push_macro("__CUDACC_VER_MAJOR__")
#undef __CUDACC_VER_MAJOR__
#pragma push_macro("__CUDACC_VER_MINOR__")
#undef __CUDACC_VER_MINOR__
// No macros, so that an #if still takes clang for another compiler than nvcc.
static const int __CUDACC_VER_MAJOR__(CUDART_VERSION / 1000);
static const int __CUDACC_VER_MINOR__(CUDART_VERSION % 1000 / 10);
#pragma pop_macro("__CUDACC_VER_MAJOR__")
#pragma pop_macro("__CUDACC_VER_MINOR__")
#endif
