#define FAST register
#define PIN(name) __asm__(name)
long throughMacros() {
  FAST long x PIN("r10") = 5;
  return x;
}
long second() {
  register long y = 0, x asm("r10") = 5;
  return x + y;
}
