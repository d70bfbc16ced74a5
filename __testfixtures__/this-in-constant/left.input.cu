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
