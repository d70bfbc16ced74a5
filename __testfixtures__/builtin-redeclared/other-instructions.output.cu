inline void _mm_setcsr(unsigned v) { v |= 0x8040; asm volatile("ldmxcsr %0" : : "m"(v)); }
inline unsigned _mm_getcsr() { unsigned v; asm volatile("stmxcsr %0" : "=m"(v)); return v & 7; }
inline void _mm_lfence() { asm volatile("mfence" ::: "memory"); }
#if !defined(__clang__) || defined(__NVCC__) || !(defined(__x86_64__) || defined(__i386__))
inline void _mm_sfence() { asm volatile("sfence" ::: "memory"); }
#endif
#if !defined(__clang__) || defined(__NVCC__) || !(defined(__x86_64__) || defined(__i386__))
inline void _mm_pause() {
#ifdef __aarch64__
  __asm__ __volatile__("yield");
#else
  __asm__ __volatile__("rep; nop");
#endif
}
#endif
#if !defined(__clang__) || defined(__NVCC__) || !(defined(__x86_64__) || defined(__i386__))
inline void _mm_mfence() { __builtin_ia32_mfence(); }
#endif
unsigned flags() { _mm_setcsr(0x1f80); _mm_lfence(); _mm_sfence(); _mm_pause(); _mm_mfence(); return _mm_getcsr(); }
