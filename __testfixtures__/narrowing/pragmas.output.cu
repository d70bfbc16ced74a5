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
  out[0] = SQUARE(n);
  out[1] = {BOTH};
  out[2].x = from<unsigned>(n) + from<long>(n);
  switch (n) {
    case 0xffffffff: out[3].x = 0;
  }
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif
