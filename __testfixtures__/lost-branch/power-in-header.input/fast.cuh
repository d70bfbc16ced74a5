__device__ inline float power(float x, int n) { return pow(x, n); }
