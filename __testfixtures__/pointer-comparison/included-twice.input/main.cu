namespace byptr { typedef float* handle;
#include "impl.h"
}
namespace byidx { typedef int handle;
#include "impl.h"
}
__global__ void k(float* p, int* q) { q[0] = byptr::ok(p); q[1] = byidx::ok(q[1]); }
