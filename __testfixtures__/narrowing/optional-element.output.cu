#ifdef NO_HALO
#define HALO
#else
#define HALO width * 0.5
#endif

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
int count(int width) {
  int sizes[] = {1, 2, HALO};
  return sizeof(sizes) / sizeof(int);
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif

#ifndef TAPS
#define TAPS 0.5
#endif
struct Filter { double gain; int order; double bias; };

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__global__ void weigh(int* out) {
  int weights[] = {TAPS};
  *out = sizeof(weights);
}

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
int order(double n) {
  Filter filter = {TAPS, n};
  return filter.order;
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif

dim3 grid(int n) { return {static_cast<unsigned int>(n / TAPS), 1}; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif

#ifndef GAIN
#define GAIN 2
#endif
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
float origin(int n) {
  float point[3] = {n + GAIN};
  return point[1];
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif

struct Range { Range(unsigned, int); Range(double, double); };
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
Range scaled(int n) { return {n * GAIN, n * GAIN}; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif

struct Count { Count(unsigned); };
Count counted(int n) { return {static_cast<unsigned int>(n * GAIN)}; }
