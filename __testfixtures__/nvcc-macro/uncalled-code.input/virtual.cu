#ifdef __NVCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
#include <cstdio>
inline void flush() { fflush(stdout); }
struct Log { BOTH virtual void close() { flush(); } };
BOTH Log* open() { return new Log; }
