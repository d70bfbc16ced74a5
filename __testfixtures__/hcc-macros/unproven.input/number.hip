#ifdef __HCC__
#define WAVE 64
#else
#define WAVE 32
#endif
#define FULL ((1ull << WAVE) - 1)
unsigned full = {FULL};
