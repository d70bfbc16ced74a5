#ifdef __HCC__
constexpr int width = 64;
#else
constexpr int width = 32;
#endif
template <int N> struct Scan;
template <> struct Scan<32> {};
Scan<width> scan;
