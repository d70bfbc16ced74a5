#if defined(__CUDACC__) || defined(__HIPCC__)
#define CLANGIFY_HOST_DEVICE __host__ __device__
#else
#define CLANGIFY_HOST_DEVICE
#endif
namespace geo { CLANGIFY_HOST_DEVICE inline int area(int side); }
#include "geo.inl"
int nine() { return geo::area(3); }
