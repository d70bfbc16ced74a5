#ifdef NO_HALO
#define HALO
#else
#define HALO width * 0.5
#endif

int count(int width) {
  int sizes[] = {1, 2, HALO};
  return sizeof(sizes) / sizeof(int);
}
