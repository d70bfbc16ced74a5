struct Fixed {
  int raw;
  __device__ operator float() const { return raw >> 8; }
  __device__ explicit operator double() const { return raw / 256.0; }
};
__global__ void grow(double* p, Fixed rate) { *p = __builtin_logb(rate); }
