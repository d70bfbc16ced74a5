constexpr int lanes();
#ifdef ALT
constexpr int width() { return 2 * lanes(); }
#else
constexpr int width() { return 2; }
#endif
struct Ray;
template <int N> __device__ void adv(Ray* r) { r->t[0] += N; }
constexpr int lanes() { return 4; }
struct Ray { int t[width()]; };
__global__ void k(Ray* r) { adv<2>(r); }
