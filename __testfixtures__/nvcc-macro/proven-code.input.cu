#ifdef __NVCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
constexpr float half(float x) { return x / 2; }
#define GETTER(name) BOTH float name() const { return name##_; }
struct Range {
  float low_, high_;
  GETTER(low)
  BOTH float width() const { return high_ - low_; }
  BOTH float middle() const;
};
BOTH float Range::middle() const { return low_ + half(width()); }
template <class T> struct Pair { T a, b; BOTH T sum() const { return a + b; } };
template struct Pair<float>;
