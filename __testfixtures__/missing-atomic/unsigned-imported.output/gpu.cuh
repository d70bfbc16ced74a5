#if defined(__clang__) && defined(__CUDA__)
#include "clangify_unsigned_atomics.h"
#endif
namespace gpu {
using ::atomicMax_block;
}
