#ifdef FIXED
#define MAYBE_CONSTANT constexpr
const int count = 4;
#else
#define MAYBE_CONSTANT
int count = 4;
#endif
MAYBE_CONSTANT int sum() {
  int terms[count] = {1, 2};
  return terms[0] + terms[1];
}
