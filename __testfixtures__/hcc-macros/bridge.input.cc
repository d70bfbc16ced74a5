#if defined(__HIP_PLATFORM_AMD__) && !defined(__HIP_PLATFORM_HCC__)
#define __HIP_PLATFORM_HCC__
#endif
#if __HIP_PLATFORM_AMD__
int wave = 64;
#endif
