#ifdef __NVCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
#include <string>
template <class T> BOTH T twice(T x) { return x + x; }
template BOTH std::string twice<std::string>(std::string);
