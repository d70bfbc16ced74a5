#if defined(__HIP_PLATFORM_AMD__)
#define RELEASE 4
#elif defined(__HIP_PLATFORM_HCC__)
#define RELEASE 3
#endif
