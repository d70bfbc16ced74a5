#include <cstdio>

#define SHOW(size) printf("%llu\n", size)

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic warning "-Wformat"
#endif
template <class T> __global__ void show(T size) {
  SHOW(size);
  if (size == size) SHOW(size + 1);
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif

struct Counter;
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic warning "-Wmismatched-tags"
#endif
class Counter {
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic warning "-Wunused-private-field"
#endif
  int spare;
#ifdef __clang__
#pragma clang diagnostic pop
#endif

public:
  int count;
};
#ifdef __clang__
#pragma clang diagnostic pop
#endif

void run() { show<<<1, 1>>>(sizeof(Counter)); }
