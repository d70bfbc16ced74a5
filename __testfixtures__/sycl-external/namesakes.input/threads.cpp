#include "work.h"
template <class Body> void parallel_for(int count, Body body) {
  for (int i = 0; i < count; i++) body(i);
}
void rollAll(int* p) { parallel_for(4, [=](int i) { p[i] = roll(i); }); }
