#ifdef __HCC__
#define API extern "C"
#else
#define API
#endif
API int start();
