#if defined(__clang__) && defined(__CUDA__)
#include "clangify_host_math.h"
#endif
namespace util {
inline short max(short a, short b) { return a > b ? a : b; }
}
using namespace util;
float wider(float a, float b) { return max(a, b); }
