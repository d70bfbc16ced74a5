static inline void _mm_pause() { asm volatile("pause"); }

void wait(volatile int* flag) {
  while (!*flag) _mm_pause();
}
