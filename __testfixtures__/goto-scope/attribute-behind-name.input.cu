#ifdef NDEBUG
#define UNUSED __attribute__((unused))
#else
#define UNUSED
#endif
__device__ void step(int* p) {
  if (!p) goto done;
  int next UNUSED = *p + 1;
  *p = next;
done:;
}
