unsigned roundingMode() {
  unsigned status;
  asm volatile("%vstmxcsr %0\n\t%vldmxcsr %0" : "=m"(status));
  return status;
}
