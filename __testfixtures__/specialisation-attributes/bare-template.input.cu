namespace math {
template <class T> T abs(T x);
template <> __device__ inline float abs<float>(float x) { return fabsf(x); }
template <> __device__ inline int abs<int>(int x) { return __sad(x, 0, 0); }
}
template <class T> __global__ void fold(T* p) { *p = math::abs(*p); }
void run(float* p, int* q) {
  fold<<<1, 1>>>(p);
  fold<<<1, 1>>>(q);
}
