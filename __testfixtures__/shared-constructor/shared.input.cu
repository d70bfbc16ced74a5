#include <cuda/barrier>

struct Sum {
  float value;
  __device__ Sum() : value(0) {}
};
struct Counted { int count = 0; };
struct Derived : Counted {};
struct Holder { Sum sums[2]; };
struct Plain {
  float value;
  __device__ Plain() {}
  __device__ Plain(float v) : value(v) {}
};
typedef Holder Held;

template <int N> __global__ void reduce(float* p) {
  using Barrier = cuda::barrier<cuda::thread_scope_block>;
  __shared__ Barrier ready;
  __shared__ __align__(16) Sum rows[N][2], total, *last;  // one per thread
  static __shared__ Derived derived;
  __shared__ Held held;
  __shared__ Plain plain[N];
  __shared__ Sum* first;
  extern __shared__ Sum dynamic[];
  if (threadIdx.x == 0) init(&ready, N);
  first = last = &total;
  [&] { rows[threadIdx.x][0].value = *p; }();
  ready.arrive_and_wait();
  *p = rows[1][0].value + first->value + last->value + derived.count + held.sums[0].value + plain[0].value + dynamic[0].value;
}
template __global__ void reduce<32>(float*);
