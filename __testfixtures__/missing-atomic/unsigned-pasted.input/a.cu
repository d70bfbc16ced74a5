#define IN_BLOCK(name) name##_block
__global__ void k(unsigned* p) { IN_BLOCK(atomicMax)(p, p[1]); }
