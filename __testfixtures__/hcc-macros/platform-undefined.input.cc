#ifdef __HIP_PLATFORM_HCC__
int lanes = 64;
#endif
#undef __HIP_PLATFORM_HCC__
#ifndef __HIP_PLATFORM_HCC__
int portable = 1;
#endif
