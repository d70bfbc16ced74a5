__device__ inline P make(double x) { P v = {x, 0}; return v; }
