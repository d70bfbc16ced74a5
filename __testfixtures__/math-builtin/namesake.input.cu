#ifdef APPROXIMATE
#define logb(x) floorf(__log2f(x))
#endif
__global__ void run(double* p) { *p = __builtin_logb(*p); }
