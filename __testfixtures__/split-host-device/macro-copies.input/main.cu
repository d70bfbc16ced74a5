#include "sort.h"
#include "tree.h"
#ifdef TINY
#undef SMALL
#define SMALL static inline
#endif
__global__ void step(int* p) { *p = parentOf(partnerOf(*p)); }
