#include <algorithm>
#if defined(__clang__) && defined(__CUDA__)
#include "../clangify_host_math.h"
#endif

namespace tiles {
#include "count.inl"
}

using namespace std;
unsigned larger(int a, unsigned b) { return max(a, b); }
float same(float a, float b) { return max(a, b); }
