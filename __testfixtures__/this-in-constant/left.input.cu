#define NEEDS_PLANE static_assert(this->rank() == 2)
struct Outer {
  static constexpr int rank() { return 2; }
  void check() { NEEDS_PLANE; }
  int nested() {
    struct Inner {
      static constexpr int rank() { return 1; }
      int get() { constexpr int axes = this->rank(); return axes; }
    };
    return Inner{}.get();
  }
};

struct Small { enum { count = 2 }; };
struct Large { enum { count = 7 }; };
template <int N> struct Row { enum { count = N }; };
namespace wide { struct Bins { enum { count = 9 }; }; }
struct Bins { enum { count = 2 }; };
struct Pair { Small first; int second; };
constexpr int width = 2;
#ifdef WIDE
#define WIDEN Large small;
#else
#define WIDEN
#endif
__device__ int bound(const Small& small, Pair pair) { { auto& [small, n] = pair; int a[small.count]; return sizeof a; } }
__device__ int byMacro(const Small& small) { { WIDEN int a[small.count]; return sizeof a; } }
__device__ int byType(const Bins& bins, const Row<width>& row) {
#ifdef WIDE
  using wide::Bins;
  enum { height, width };
#endif
  int a[bins.count];
  int b[row.count];
  return sizeof a + sizeof b;
}
