#ifdef KEEP_LOCALS
#define register volatile
#endif
__global__ void k(int* p) { register int x = *p; x += x; p[1] = x; }
