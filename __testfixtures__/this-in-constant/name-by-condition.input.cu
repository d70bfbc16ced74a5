#ifndef _SMALL
struct Large
#else
struct Small
#endif
{
  static constexpr int rank() { return 2; }
  void check() { static_assert(this->rank() == 2); }
};
