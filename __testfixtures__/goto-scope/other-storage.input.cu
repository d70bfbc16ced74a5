#if LEVEL > 2
#define LOCAL thread_local
#define FOLDED constexpr
#else
#define LOCAL
#define FOLDED inline
#endif

char buffer[8];
long tick(bool skip) {
#ifdef __clang__
  if (skip) goto done;
#endif
  KEPT char* first = buffer;
  char LOCAL* second = buffer;
  return ++first - ++second;
done:
  return 0;
}

FOLDED int twice(int n) {
#if defined(__clang__) && LEVEL <= 2
  if (!n) goto done;
#endif
  int sum = n + n;
  n = sum;
#if LEVEL <= 2
done:
#endif
  return n;
}
