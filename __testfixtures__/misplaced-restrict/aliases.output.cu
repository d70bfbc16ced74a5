typedef unsigned word;
#ifdef INDIRECT
typedef float* item;
#else
typedef float item;
#endif

__device__ word first(const word* p) { return *p; }
__device__ item second(__restrict__ item* p) { return p[1]; }
