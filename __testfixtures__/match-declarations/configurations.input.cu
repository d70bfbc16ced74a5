#include <stdio.h>
#ifdef ON_GPU
__device__ int first(int x);
#endif
int first(int x) { return x; }

void second(int* p);
#ifdef ON_GPU
__global__ void second(int* p) { *p = 1; }
#else
void second(int* p) { *p = 1; }
#endif

#ifdef ON_GPU
__device__
#endif
int third(int x);
int third(int x) { return x; }

int main() { int n; second(&n); return first(n) + third(n); }
