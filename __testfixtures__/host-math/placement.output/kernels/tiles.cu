#include <algorithm>
#include "../clangify_host_math.h"

namespace tiles {
#include "count.inl"
}

using namespace std;
unsigned larger(int a, unsigned b) { return max(a, b); }
float same(float a, float b) { return max(a, b); }
