__global__ void shape(double* p, float* q) {
  p[0] = __builtin_exp(p[0]) + __builtin_atan2(p[1], q[0]) + __builtin_log2(p[2]);
  q[0] = __builtin_tanhf(q[1]) + __builtin_expf(q[2]) + __builtin_sqrtf(q[3]);
}
