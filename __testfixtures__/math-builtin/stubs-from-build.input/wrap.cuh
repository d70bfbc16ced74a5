__device__ inline double wrap(double x) { return __builtin_logb(x); }
