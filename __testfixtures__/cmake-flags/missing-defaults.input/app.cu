#include <cooperative_groups.h>
__global__ void rank(unsigned* out) { *out = cooperative_groups::this_cluster().block_rank(); }
__global__ void twice(float* p) { typeof(*p + 1) x = *p; *p = 2 * x; }
