#if LEVEL > 2
#define KEPT static
#else
#define KEPT
#endif

int tick(bool skip) {
  if (skip) goto done;
  KEPT int count = 0;
  return ++count;
done:
  return 0;
}
