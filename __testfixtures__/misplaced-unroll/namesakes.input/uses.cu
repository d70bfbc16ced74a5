#include "unroll.h"
#define REPEAT(loop) _Pragma("unroll") loop;
__global__ void first(int* p) { REPEAT(for (int i = 0; i < 4; i++) p[i] = i) }
#undef UNROLL
struct Options { int UNROLL; };
__global__ void second(int* p, Options options) {
  int UNROLL = options.UNROLL;
  UNROLL++;
  *p = UNROLL;
}
