#define PADDED(n) n + 4
__global__ void rewind(void* p, int n, void** out) {
  p = static_cast<char*>(p) - (PADDED(n));
  *out = p;
}
