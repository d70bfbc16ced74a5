struct Fixed {
  int raw;
  operator float() const { return raw / 256.f; }
  explicit operator int() const { return raw; }
};
#ifdef FIXED
typedef Fixed real;
#else
typedef float real;
#endif
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
int object(Fixed x) { int cell[2] = {x, 1}; return cell[0]; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
int maybeObject(real x) { int cell[2] = {x, 1}; return cell[0]; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
int number(float x) { int cell[2] = {static_cast<int>(x), 1}; return cell[0]; }
