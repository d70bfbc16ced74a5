#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__device__ inline P make(double x) { P v = {x, 0}; return v; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
