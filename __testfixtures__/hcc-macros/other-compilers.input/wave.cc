int wave() {
#ifndef __HIP_PLATFORM_HCC__
  return 32;
#else
  return 64;
#endif
}
