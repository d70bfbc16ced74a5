template <class F> __global__ void each(F f) { f(0); }

#ifdef ON_GPU
template <class F> void forall(F f) { each<<<1, 1>>>(f); }
#else
template <class F> void forall(F f) { f(0); }
#endif
int visits;
void count(int* p) {
  forall([=](int i) {
    p[i] = 1;
#ifndef ON_GPU
    ++visits;
#endif
  });
}

namespace gpu { template <class F> void apply(F f) { each<<<1, 1>>>(f); } }
namespace cpu { template <class F> void apply(F f) { f(0); } }
#ifdef ON_GPU
namespace backend = gpu;
#else
namespace backend = cpu;
#endif
void fill(int* p) { backend::apply([=](auto i) { p[i] = 1; }); }
