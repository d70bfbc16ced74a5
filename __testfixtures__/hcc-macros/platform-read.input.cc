#define __HIP_PLATFORM_HCC__ 1
#define ON_AMD __HIP_PLATFORM_HCC__
int amd = ON_AMD;
#define IS_1 1
#define PASTE(value) IS_##value
#define ENABLED(name) PASTE(name)
#if ENABLED(__HIP_PLATFORM_HCC__)
int lanes = 64;
#endif
