#include <cmath>

__global__ void powers(float* narrow, double* wide, int n) {
  narrow[0] = pow(narrow[1], 2);
  narrow[2] = std::pow(narrow[3], n);
  narrow[4] = pow(narrow[5], 2.0) + pow(narrow[5], 2.0f) + pow(n, 2);
  wide[0] = pow(wide[1], 2);
}
