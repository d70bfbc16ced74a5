#include "common.h"

#undef DEVICE
#ifdef __HIPCC__
#define DEVICE __device__
#else
#define DEVICE
#endif

#ifndef __HIPCC__
inline int area(int side) { return side * side; }
DEVICE inline int volume(int side) { return side * area(side); }
int main() { return volume(0); }
#endif
