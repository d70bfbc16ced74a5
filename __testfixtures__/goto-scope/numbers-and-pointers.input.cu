#include <cstddef>
struct Node { int value; };

__global__ void step(Node* nodes) {
#ifdef __clang__
  if (!nodes) goto done;
#endif
  std::size_t at = threadIdx.x;
  const Node* __restrict__ next = nodes + at + 1;
  unsigned long long sum = next->value;
  nodes[at].value = sum;
done:;
}
