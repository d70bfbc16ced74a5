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
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
  typedef Barrier ready_type;
  __attribute__((aligned(__alignof__(ready_type)))) __shared__ unsigned char ready_bytes[sizeof(ready_type)];
  ready_type& ready = reinterpret_cast<ready_type&>(ready_bytes);
#else
  __shared__ Barrier ready;
#endif
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
  typedef Sum rows_type[N][2];
  __align__(16) __attribute__((aligned(__alignof__(rows_type)))) __shared__ unsigned char rows_bytes[sizeof(rows_type)];
  rows_type& rows = reinterpret_cast<rows_type&>(rows_bytes);
  typedef Sum total_type;
  __align__(16) __attribute__((aligned(__alignof__(total_type)))) __shared__ unsigned char total_bytes[sizeof(total_type)];
  total_type& total = reinterpret_cast<total_type&>(total_bytes);
  __shared__ Sum* last;
#else
  __shared__ __align__(16) Sum rows[N][2], total, *last;  // one per thread
#endif
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
  typedef Derived derived_type;
  __attribute__((aligned(__alignof__(derived_type)))) __shared__ unsigned char derived_bytes[sizeof(derived_type)];
  derived_type& derived = reinterpret_cast<derived_type&>(derived_bytes);
#else
  static __shared__ Derived derived;
#endif
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
  typedef Held held_type;
  __attribute__((aligned(__alignof__(held_type)))) __shared__ unsigned char held_bytes[sizeof(held_type)];
  held_type& held = reinterpret_cast<held_type&>(held_bytes);
#else
  __shared__ Held held;
#endif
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
