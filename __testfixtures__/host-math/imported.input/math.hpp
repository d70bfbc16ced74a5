#pragma once
#include "base.h"
namespace gdt {
inline int smaller(int a, int b) { return min(a, b); }
}
