#pragma once
#if defined(__clang__) && defined(__CUDA__)
#include "clangify_host_math.h"
#endif
namespace gdt {
using ::min;
}
