__device__ inline unsigned add4(unsigned a, unsigned b) { return a + b; }
