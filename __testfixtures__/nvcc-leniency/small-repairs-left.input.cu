__global__ void kernel(int* p) {
  if (p < 0) *p = 0;
}

template <class T> __device__ int low(T x) { return (int)x; }
__device__ int both(int* p) { return low(p) + low(-0.5f); }

__device__ long distance(void* a, void* b) { return a - b; }

__device__ int shared(int n) {
  switch (n) {
    case 0: int k = 1;
    case 1: k = 2; return k;
  }
  return 0;
}
__device__ int nothing() { return; }
__global__ void nvccOnly(int* p) {
  extern __shared__ int one;
}

constexpr float root = sqrtf(2);
