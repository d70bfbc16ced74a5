struct Ray;
template <int N> __device__ void adv(Ray* r) { r->t += N; }
#pragma nv_diagnostic push
#pragma nv_diag_suppress 186
struct Ray { int t; __device__ bool ok(unsigned i) { return i >= 0; } };
#pragma nv_diagnostic pop
__global__ void k(Ray* r) { adv<2>(r); }
