#include <algorithm>
#ifdef __NVCC__
#define BOTH __host__ __device__
#else
#define BOTH
using std::min;
#endif
long limit(long n) { return min(n, 8L); }
