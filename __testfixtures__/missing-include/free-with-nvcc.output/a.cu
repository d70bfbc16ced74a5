// A licence.

#include "checks.h"
#include <time.h>
#include <stdio.h>
#include <new>
#include <math.h>

double seconds() { return double(clock()) / CLOCKS_PER_SEC; }
void log(FILE* to, int n) { fprintf(to, "%d\n", n); }
int* place(void* p) { return new (p) int(1); }
__host__ __device__ bool bad(float x) { return isnan(x); }
bool either(float x) { return usable(x) || bad(x); }
__global__ void kernel(float* p) { *p = bad(*p); }
