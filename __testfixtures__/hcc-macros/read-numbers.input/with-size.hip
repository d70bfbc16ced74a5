#include <hip/hip_runtime.h>
#ifdef __HCC__
#define ALIGNED __attribute__((aligned(16)))
#else
#define ALIGNED
#endif
struct ALIGNED Point { float x, y, z; };
static_assert(sizeof(Point) == 12, "the format of the file");
