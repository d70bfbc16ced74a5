typedef unsigned word;
#ifdef INDIRECT
typedef float* item;
#else
typedef float item;
#endif

__device__ word first(const __restrict__ word* p) { return *p; }
__device__ item second(__restrict__ item* p) { return p[1]; }

typedef struct __align__(16) { double x, y, z; float w; } mixed4;
#ifdef PRECISE
using point = mixed4;
#else
using point = float4;
#endif
__device__ float third(const point __restrict__* p) { return p->w; }
