#include <cstdio>
__managed__ int hits;
__managed__ int total;
__global__ void count() { atomicAdd(&hits, 1); total = hits; }
int result() { return total; }
#define SQUARE(x) ((x) * (x))
struct Tally { int sum; __device__ void add(int n) { atomicAdd(&sum, n); } };
__device__ void bump(int& item, int by) { item += by; }
__managed__ int step, limits[2];
__managed__ Tally tally;
__global__ void advance(int* out) {
  bump(step, limits[0]);
  tally.add(step ? SQUARE(step) : max(step, limits[1]));
  const int copy = static_cast<int>(step), pair[] = {step, (limits[0])};
  if (step) printf("%d %f", step, sqrtf(step));
  *out = copy & step & pair[step];
}
