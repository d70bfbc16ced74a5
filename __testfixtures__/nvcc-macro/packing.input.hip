#include <hip/hip_runtime.h>
#ifdef __NVCC__
#define BOTH __host__ __device__
#pragma pack(push, 1)
#else
#define BOTH
#endif
struct Header { char tag; int size; };
#ifdef __NVCC__
#pragma pack(pop)
#endif
BOTH int size_of(Header header) { return header.size; }
