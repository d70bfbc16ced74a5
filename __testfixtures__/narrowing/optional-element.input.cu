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

#ifndef GAIN
#define GAIN 2
#endif
float origin(int n) {
  float point[3] = {n + GAIN};
  return point[1];
}

struct Range { Range(unsigned, int); Range(double, double); };
Range scaled(int n) { return {n * GAIN, n * GAIN}; }

struct Count { Count(unsigned); };
Count counted(int n) { return {n * GAIN}; }
