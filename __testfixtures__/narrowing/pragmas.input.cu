#define SQUARE(n) {n, n}
#define BOTH n, n

template <class T> __device__ T from(int n) { return T{n}; }

__global__ void kernel(uint2* out, int n) {
  uint2 square = SQUARE(n);
  uint2 both = {BOTH};
  out[0] = square;
  out[1] = both;
  out[2].x = from<unsigned>(n) + from<long>(n);
}
