#include <cstdio>

#define SHOW(size) printf("%llu\n", size)

template <class T> __global__ void show(T size) {
  SHOW(size);
  if (size == size) SHOW(size + 1);
}

struct Counter;
class Counter {
  int spare;

public:
  int count;
};

void run() { show<<<1, 1>>>(sizeof(Counter)); }
