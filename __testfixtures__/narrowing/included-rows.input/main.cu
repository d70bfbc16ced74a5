struct F { float a, b; }; struct D { double a, b; };
__global__ void k(double* p, double x) {
  F f[] = {
#include "rows.inc"
  };
  D d[] = {
#include "rows.inc"
  };
  p[0] = f[1].b; p[1] = d[1].b;
}
