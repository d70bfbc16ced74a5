#ifdef __HCC__
#define TRACE(x) (void)(x)
#else
#define TRACE(...)
#endif
void step() { TRACE(1, 2); }
