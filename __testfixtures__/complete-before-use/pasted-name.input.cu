#ifdef ALT
#define W 8
#else
#define W 4
#endif
#define CAT2(a, b) a##b
#define CAT(a, b) CAT2(a, b)
struct Ray;
template <int N> __device__ void adv(Ray* r) { r->t += N; }
typedef float4 float8[2];
struct Ray { int t; CAT(float, W) dir; };
__global__ void k(Ray* r) { adv<2>(r); }
