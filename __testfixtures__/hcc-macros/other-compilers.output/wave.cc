int wave() {
#if !(defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__))
  return 32;
#else
  return 64;
#endif
}
