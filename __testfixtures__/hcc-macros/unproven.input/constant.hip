#ifdef __HCC__
inline int lanes() { return 64; }
#else
constexpr int lanes() { return 32; }
#endif
float buffer[lanes()];
