const float limit = 2;
__host__ __device__ inline float smaller(const float& a, const float& b) { return a < b ? a : b; }
inline float capped(float x) { return smaller(x, limit); }
inline float last(int n) {
  float values[n];
  for (int i = 0; i < n; i++) values[i] = i;
  return values[n - 1];
}
inline float plain(float x) { return x + limit; }
__global__ void run(float* p) {
#ifdef ON_GPU
  *p = capped(*p) + last(3) + plain(*p);
#endif
}
int main() { return capped(1) + last(2) + plain(3); }
