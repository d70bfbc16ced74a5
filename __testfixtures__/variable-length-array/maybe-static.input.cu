#if LEVEL > 2
#define BINS 4
#define KEPT static
#else
#define BINS n
#define KEPT
#endif

int tick(int n) {
  KEPT int counts[BINS] = {0};
  return ++counts[0];
}

int tock(int n) {
#if LEVEL > 2
  static
#endif
  int counts[BINS] = {0};
  return ++counts[0];
}
