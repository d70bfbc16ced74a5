#ifdef __NVCC__
#define CONSTANT __constant__
#else
#define CONSTANT
#endif
CONSTANT const int primes[3] = {2, 3, 5};
int prime(int n) { return primes[n]; }
