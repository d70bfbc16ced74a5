struct ByType { struct Make { int v; __device__ Make(int x) : v(x) {} }; typedef double cell; };
struct ByValue { static __device__ ByType::Make Make(int x) { return 2 * x; } static constexpr float cell = 0; };
template <class T> struct Traits { typedef T cell; };
#ifndef POLICY
#define POLICY ByType
#endif
template <class P> __device__ int made(int x) { return P::Make(x).v; }
template <class P> __device__ int width() { return sizeof(P::cell); }
template <class P> struct Box : P { using P::cell; };
template <class T> __device__ T zero() { return typename Traits<T>::cell(0); }
__global__ void k(Box<POLICY> box, int* p) { *p = made<POLICY>(*p) + width<POLICY>() + zero<int>(); }
