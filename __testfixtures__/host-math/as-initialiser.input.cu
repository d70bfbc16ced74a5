#if defined(FOLD) && defined(UNSIGNED)
__device__ auto reducer = umin;
#else
unsigned least(unsigned n) { return umin(n, 2); }
#endif
