#ifndef KEPT
#define KEPT
#endif
#ifdef FIXED
#define LENGTH 3
#else
#define LENGTH n
#endif

bool isFirst(int n) {
  KEPT char* seen[LENGTH] = {0};
  return !seen[0]++;
}

int second(int n) {
  auto pick = [](int n) {
    int values[LENGTH] = {1, 2};
    return values[1];
  };
#ifdef FIXED
  static_assert(pick(3) == 2);
#endif
  return pick(n);
}
