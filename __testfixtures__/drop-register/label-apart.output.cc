#define VARIABLE(type, name) register type name
#define PIN(declaration, where) declaration __asm__(where)
#define SAME(declaration) declaration
#define STORAGE register
long pinned(long a) {
  VARIABLE(long, first)
      __asm__("r10") = a;
  PIN(register long second, "r11") = a;
  SAME(register long third) __asm__("r12") = a;
  PIN(STORAGE long fourth, "r13") = a;
  __asm__ volatile("" : "+r"(first), "+r"(second), "+r"(third), "+r"(fourth));
#ifdef WITH_LIBRARY
  LIBRARY_PIN(register long fifth, "r14") = a;
#endif
  return first + second + third + fourth;
}
#define FAST
#define EACH(declaration, n) for (declaration = 0; i < n; i++)
int plain(int n) {
  FAST int sum = 0;
  EACH(int i, n) sum += i;
  __asm__ volatile("nop");
  return sum;
}
