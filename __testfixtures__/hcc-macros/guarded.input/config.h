#ifdef __HCC__
#define HAS_VIEWS
#endif
