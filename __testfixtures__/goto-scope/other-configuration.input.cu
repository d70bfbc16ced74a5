#ifndef REAL
#define REAL float
#endif
__global__ void step(float* p) {
#ifdef __clang__
  if (!p) goto done;
#endif
  REAL x = *p;
  p[1] = x;
done:;
}
int grown(int by) {
  auto grow = [](int n) {
#ifdef __clang__
    if (n < 0) goto done;
#endif
    int half = n / 2;
    n += half;
#ifdef __clang__
  done:
#endif
    return n;
  };
  return grow(by);
}
