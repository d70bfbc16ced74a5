template <class Range> __host__ __device__ auto element_of(Range range) -> decltype(range.first);

struct Pair { float first, second; };

template <class Range> __device__ float total(Range range) {
  using Element = decltype(element_of(range));
  Element sum = range.first + range.second;
  return sum;
}

__global__ void add(Pair* pair) { pair->first = total(*pair); }
