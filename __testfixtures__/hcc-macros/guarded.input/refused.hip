#if defined(__HCC__)
#error "HCC is not supported"
#endif
