unsigned roundingMode() {
  unsigned status;
  asm volatile("%vstmxcsr %0\n\t%vldmxcsr %0" : "=m"(status));
  return status;
}

int low(long x) {
  int result;
  asm("movl %k\
1, %0" : "=r"(result) : "r"(x));
  return result;
}
