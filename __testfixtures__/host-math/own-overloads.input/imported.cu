namespace util {
inline short max(short a, short b) { return a > b ? a : b; }
}
using namespace util;
float wider(float a, float b) { return max(a, b); }
