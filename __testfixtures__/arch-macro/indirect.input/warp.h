__device__ inline int lanes() { return __activemask(); }
