#ifdef ALT
#define PACK_BEGIN _Pragma("pack(push, 1)")
#define PACK_END _Pragma("pack(pop)")
#else
#define PACK_BEGIN
#define PACK_END
#endif
struct Ray;
template <int N> __device__ void adv(Ray* r) { r->t += N; }
struct Hit { char c; int id; };
PACK_BEGIN
struct Ray { char c; int t; };
PACK_END
__global__ void k(Ray* r, Hit* h) { adv<2>(r + 1); h[1].id = 0; }
