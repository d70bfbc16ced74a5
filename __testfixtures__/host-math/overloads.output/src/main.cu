// Prints the type and value of each call, which must be the same from nvcc and from clang.
#include <cstdio>
#include <typeinfo>
#include "../include/grid/clamp.h"
#if defined(__clang__) && defined(__CUDA__)
#include "../clangify_host_umin.h"
#endif
#if defined(__clang__) && defined(__CUDA__)
#include "../clangify_host_math.h"
#endif

#define SHOW(call) std::printf("%s: %s %Lf\n", #call, typeid(call).name(), (long double)(call))

template <class A, class B> void both(A a, B b) {
  SHOW(min(a, b));
  SHOW(max(a, b));
  SHOW(min(b, a));
  SHOW(max(b, a));
}

__global__ void kernel(long* p) { *p = clamp(*p, min(p[1], 3L)); }

int main() {
  volatile float zero = 0;
  float nan = zero / zero, sine, cosine;
  both(-1, 2);
  both(-1, 2u);
  both(1u, 2u);
  both(short(-1), char(2));
  both(-1L, 1L << 40);
  both(-1L, 2UL);
  both(-1LL, 2LL);
  both(-1LL, 2ULL);
  both(nan, 2.5f);
  both(nan, 2.5);
  both(double(nan), 0.1);
  SHOW(umin(-1, 2));
  SHOW(llmax(-1, 2));
  SHOW(ullmax(-1, 2));
  SHOW(clamp(9L, 4L));
  sincos(0.5f, &sine, &cosine);
  SHOW(sine);
}
