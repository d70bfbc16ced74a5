#include <cstdint>
typedef long word;
long pinned(long a) {
  register word value __ASM("r10") = a;
  register long* address IN_R11 = &a;
  register const word STEP = 2;
  register std::int32_t ROWS = 3, COLUMNS = 4;
  __asm__ volatile("" : "+r"(value), "+r"(address));
  return value * STEP + ROWS * COLUMNS;
}
