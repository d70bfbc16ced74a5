__global__ void k(int* p, int c) { switch (c) {
 case 0: int t = p[1]; p[2] = t; break;
 case 1: p[0] = 1; break;
#ifdef ALT
#include "more.inc"
#endif
 } }
