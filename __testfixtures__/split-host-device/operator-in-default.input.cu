struct Fx { int v; };
__host__ __device__ inline Fx operator*(Fx a, Fx b) {
#ifdef __CUDA_ARCH__
  return {__mulhi(a.v, b.v)};
#else
  return {int((long long)a.v * b.v >> 32)};
#endif
}
struct Rect { Fx w, h; Fx area = w * h; __host__ __device__ Rect(Fx a, Fx b) : w(a), h(b) {} };
__global__ void k(Fx* p) { Rect r(p[0], p[1]); *p = r.area; }
int h(Fx a) { return Rect(a, a).area.v; }
