#if (defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__))
int lanes = 64;
#endif
#undef __HIP_PLATFORM_HCC__
#undef __HIP_PLATFORM_AMD__
#if !(defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__))
int portable = 1;
#endif
