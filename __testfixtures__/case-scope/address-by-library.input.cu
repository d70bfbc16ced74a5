#include <cuda/std/tuple>
__global__ void pick(int n, int* out) {
  int* p = out;
  switch (n) {
    case 0:
      int word = n + 7;
      p = __builtin_addressof(word);
    default:
      *out = *p;
  }
}
__global__ void pack(int n, int* out) {
  cuda::std::reference_wrapper<int> held = *out;
  switch (n) {
    case 0:
      int word = n + 7;
      held = cuda::std::get<0>(cuda::std::forward_as_tuple(word));
    default:
      *out = held;
  }
}
