#define IN(name) __asm__(name)
long second(long a) {
  register long value IN("r10") = a;
  __asm__ volatile("" : "+r"(value));
  return value;
}
#define PINNED(name, where, value) register long name where = (value)
long third(long a) {
  PINNED(value,
         IN("r11"), a);
  __asm__ volatile("" : "+r"(value));
  return value;
}
