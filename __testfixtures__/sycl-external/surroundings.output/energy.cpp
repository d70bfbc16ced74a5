// The constant has the name of a template parameter in SYCL's headers.
#define N 16
extern "C" {
#include "energy.h"
}
SYCL_EXTERNAL float energy(float mass) { return mass * N; }
SYCL_EXTERNAL float force(float mass) { return mass / N; }
