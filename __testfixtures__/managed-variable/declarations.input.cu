__device__ __managed__ int total;  // not a __managed__ comment
#ifdef __NVCC__
__managed__ int onlyForNvcc;
#endif
