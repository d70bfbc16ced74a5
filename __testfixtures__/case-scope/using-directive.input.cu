namespace fast { __device__ int scale(int x) { return 2 * x; } }
__global__ void apply(int* p, int op) {
  switch (op) {
    case 0:
      using namespace fast;
      int first = p[0];
      p[1] = first;
      break;
    case 1:
      p[0] = scale(op);
  }
}
