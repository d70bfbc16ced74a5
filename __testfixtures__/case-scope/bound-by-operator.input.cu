struct Cursor {
  const int* at;
  __device__ void operator=(const int& value) { at = &value; }
};
__global__ void step(int* p) {
  Cursor cursor{p};
  switch (*p) {
    case 0: int next = p[1] + 1; cursor = next;
    case 1: p[3] = *cursor.at;
  }
}
