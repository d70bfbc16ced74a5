#ifdef __NVCC__
#define CONSTANT __constant__
#else
#define CONSTANT
#endif
CONSTANT const int primes[3] = {2, 3, 5};
int sum(const int* p) { return p[0] + p[1] + p[2]; }
int total() { return sum(primes); }
