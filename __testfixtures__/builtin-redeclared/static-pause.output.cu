#if !defined(__clang__) || defined(__NVCC__) || !(defined(__x86_64__) || defined(__i386__))
static inline void _mm_pause() { asm volatile("pause"); }
#endif

void wait(volatile int* flag) {
  while (!*flag) _mm_pause();
}
