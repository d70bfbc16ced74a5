// No macros, so that an #if still takes clang for another compiler than nvcc.
static const int __CUDACC_VER_MAJOR__(CUDART_VERSION / 1000);
static const int __CUDACC_VER_MINOR__(CUDART_VERSION % 1000 / 10);
