#define IN(name) __asm__(name)
long second(long a) {
  register long value IN("r10") = a;
  __asm__ volatile("" : "+r"(value));
  return value;
}
