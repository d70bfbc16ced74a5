#define SQUARE(n) {n, n}
#define BOTH n, n

template <class T> __device__ T from(int n) { return T{n}; }

__global__ void kernel(uint2* out, int n) {
  out[0] = SQUARE(n);
  out[1] = {BOTH};
  out[2].x = from<unsigned>(n) + from<long>(n);
  switch (n) {
    case 0xffffffff: out[3].x = 0;
  }
}
