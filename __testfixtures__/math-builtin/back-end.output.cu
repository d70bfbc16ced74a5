__global__ void shape(double* p, float* q) {
  p[0] = ::exp(static_cast<double>(p[0])) + ::atan2(static_cast<double>(p[1]), static_cast<double>(q[0])) + ::log2(static_cast<double>(p[2]));
  q[0] = ::tanhf(q[1]) + ::expf(q[2]) + __builtin_sqrtf(q[3]);
}
