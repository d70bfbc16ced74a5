#include <hip/hip_runtime.h>
struct HostCounter {
  static int atomic_fetch_add(int* p, int step) { return *p += step; }
};
using hc = HostCounter;
int bump(int* p) { return [&] { return hc::atomic_fetch_add(p, 1); }(); }
