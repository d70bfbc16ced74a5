#define UNIFIED __device__ __managed__
UNIFIED int total;
__managed__ int table[4];
__global__ void publish(int** out) {
  total = 3;
  *out = table;
}
int result() { return total; }
