#ifdef __NVCC__
#define CONSTANT __constant__
#else
#define CONSTANT
#endif
CONSTANT int primes[3];
__global__ void pick(int* p) { *p = primes[*p]; }
void load(const int* p) { cudaMemcpyToSymbol(primes, p, 3 * sizeof(primes[0])); }
