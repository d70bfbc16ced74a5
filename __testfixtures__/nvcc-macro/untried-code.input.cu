#ifdef __NVCC__
#define HD __host__ __device__
#else
#define HD
#endif

HD inline int twice(int x) { return 2 * x; }

#ifdef __NVCC__
__global__ void step(int* p) {
  switch (*p) {
    case 0:
      int next = twice(1);
      *p = next;
      break;
    default:
      break;
  }
}
#endif

int main() { return twice(0); }
