__global__ void square(float* p) { *p = pow(*p, 2); }
