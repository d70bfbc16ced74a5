__managed__ int total;
__global__ void publish(int** out) {
  int* where = &total;
  *out = where;
}
