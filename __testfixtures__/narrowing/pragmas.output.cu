#define SQUARE(n) {n, n}
#define BOTH n, n

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
template <class T> __device__ T from(int n) { return T{n}; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__global__ void kernel(uint2* out, int n) {
  uint2 square = SQUARE(n);
  uint2 both = {BOTH};
  out[0] = square;
  out[1] = both;
  out[2].x = from<unsigned>(n) + from<long>(n);
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif
