#include <unistd.h>

int step(int x) {
#ifdef BY_OPTION
  return x + optind;
#else
  return x + 1;
#endif
}
float square(float x) { return x * x; }
float area(float x) {
  extern float square(float);
  return square(x);
}
__host__ __device__ float both(int x) { return step(x) + square(x); }
