#include <iterator>
#include <limits>
#include <type_traits>

struct Half {
  short bits;
  Half(int value) : bits(value) {}
};
struct HalfIterator;

namespace std {
template <> struct numeric_limits<Half> {
  static int max() { return 1; }
};
template <> struct iterator_traits<HalfIterator> {
  typedef Half value_type;
};
}

struct Pool {
  static const bool isPool = true;
  int id;
};
template <class A, class B, std::enable_if_t<A::isPool && B::isPool, int> = 0>
bool operator!=(const A& a, const B& b) { return a.id != b.id; }

#if defined(FOR_SHADERS)
int asSigned(unsigned bits) { return int(bits); }
#else
__host__ __device__ inline int asSigned(unsigned bits) { return (int)bits; }
#endif

__global__ void kernel(int* out) {
  typedef std::iterator_traits<int*>::value_type Sample;
  std::conditional_t<true, std::true_type, void>::value_type value = (Sample)asSigned(1);
  if (value != value) *out = std::numeric_limits<int>::max();
}
