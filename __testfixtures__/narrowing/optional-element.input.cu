#ifdef NO_HALO
#define HALO
#else
#define HALO width * 0.5
#endif

int count(int width) {
  int sizes[] = {1, 2, HALO};
  return sizeof(sizes) / sizeof(int);
}

#ifndef TAPS
#define TAPS 0.5
#endif
struct Filter { double gain; int order; double bias; };

__global__ void weigh(int* out) {
  int weights[] = {TAPS};
  *out = sizeof(weights);
}

int order(double n) {
  Filter filter = {TAPS, n};
  return filter.order;
}

dim3 grid(int n) { return {n / TAPS, 1}; }
