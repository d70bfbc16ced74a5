#if __CUDACC_VER_MAJOR__ >= 12 && __CUDACC_VER_BUILD__ > 10
#define WAYS 2
#elif __CUDACC_VER_MAJOR__ >= 11
#define WAYS 1
#else
#error "CUDA 11 is needed"
#endif

#if __CUDACC_VER_MAJOR__ * 10000 + __CUDACC_VER_MINOR__ * 100 + __CUDACC_VER_BUILD__ < 110050 && !(defined(__clang__) && defined(__CUDA__) && CUDART_VERSION >= 11010)
#error "An update of CUDA 11.0 is needed"
#endif
