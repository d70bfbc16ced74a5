namespace fft {
static __device__ void operator+=(double2& a, const double2& b);
template <class T> __global__ void total(T* p, int n) {
  for (int i = 1; i < n; ++i) p[0] += p[i];
}
static __device__ void operator+=(double2& a, const double2& b) { a.x += b.x, a.y += b.y; }
void run(double2* p, float* q) {
  total<<<1, 1>>>(p, 8);
  total<<<1, 1>>>(q, 8);
}
}
