#ifdef NO_HALO
#define HALO
#else
#define HALO width * 0.5
#endif

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
int count(int width) {
  int sizes[] = {1, 2, HALO};
  return sizeof(sizes) / sizeof(int);
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif
