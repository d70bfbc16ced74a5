int use(const void* p, int n = 0);
void keep(const char* text, int value);
#define SCALED(x) x * 4
#define EACH(body) for (int i = 0; i < 2; i++) { void* slot = slots[i]; body; }
#define WITH(name, body) { auto name = slots[0]; body; }
#define RECORD(x) keep(#x, x)
#define SAME(x) x
#ifdef _PAIRED
#define REST , 1
#define STRIDE n, 2
#else
#define REST
#define STRIDE n
#endif
void run(void* p, void* slot, void** slots, int n) {
  use(SCALED(p + n));
  SAME(use(SCALED(p + n)));
  EACH(use(slot + n));
  WITH(p, use(p + n));
  RECORD(use(p + n));
  use(p + n REST);
  use(p + STRIDE);
  RECORD(cudaFree(p + n));
}
