#ifdef __CUDA_ARCH__
#define __HIP_DEVICE_COMPILE__ 1  // as HIP's headers do for nvcc
#endif
#define ON_AMD_GPU (__HIP__ && __HIP_DEVICE_COMPILE__)
__attribute__((device)) int first(int v) {
#if (defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__))
  v = __builtin_amdgcn_readfirstlane(v);
#elif ON_AMD_GPU
  v = __builtin_amdgcn_readlane(v, 0);
#endif  // __HIP_DEVICE_COMPILE__
  return v;
}
__attribute__((global)) void spread(int* p) { *p = first(*p); }
