#ifdef __NVCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
#include <cstdlib>
template <class T> BOTH T noise(T scale) { return scale * rand(); }
template BOTH float noise<float>(float);
