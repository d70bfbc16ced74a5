#include <cooperative_groups.h>
__global__ void rank(unsigned* out) { *out = cooperative_groups::this_cluster().block_rank(); }
