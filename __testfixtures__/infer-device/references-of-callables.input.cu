struct Bits {
  int word;
  __host__ __device__ void operator>>=(const int& by) { word >>= by; }
  __host__ __device__ bool operator&&(const int& other) const { return word && other; }
};
constexpr int kLimit = 8;
inline int shifted(Bits bits) { bits >>= kLimit; return bits.word; }
inline bool both(Bits bits) { return bits && kLimit; }
inline int limited(int x) { auto least = [](const int& a, const int& b) { return a < b ? a : b; }; return least(x, kLimit); }
inline int added(int x) { auto sum = [](int a, int b) { return a + b; }; return sum(x, kLimit) >> kLimit; }
template <class T> __host__ __device__ int all(T x) { return shifted({x}) + both({x}) + limited(x) + added(x); }
__global__ void run(int* p) { *p = all(*p); }
