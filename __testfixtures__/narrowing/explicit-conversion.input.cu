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
int object(Fixed x) { int cell[2] = {x, 1}; return cell[0]; }
int maybeObject(real x) { int cell[2] = {x, 1}; return cell[0]; }
int number(float x) { int cell[2] = {x, 1}; return cell[0]; }
