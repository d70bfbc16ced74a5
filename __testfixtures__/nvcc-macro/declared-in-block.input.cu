#ifdef __NVCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
BOTH inline int twice(int x) { return 2 * x; }
int main() {
  int twice(int);
  return twice(0);
}
