#include <thrust/device_vector.h>
__global__ void fill(int* cells) { *cells = 1; }
int start() {
  fill<<<1, 1>>>(nullptr);
  return 1;
}
struct Warm {
  Warm() { start(); }
};
struct Calm {
  Calm() {}
  void later() { start(); }
};
const int SIZE = 4;

Warm warm;
Warm* made = new Warm();
int started = start();
thrust::device_vector<int> hundred(100);
thrust::device_vector<int> sized(SIZE);

Calm calm;
Warm* lazy = nullptr;
auto later = [] { return start(); };
int (*callback)() = start;
thrust::device_vector<int> empty;
thrust::device_vector<int> resized(int size);

#ifndef __maxnreg__
#define __maxnreg__(count)
#endif
#define PAIRED __cluster_dims__(2)
__global__ void __maxnreg__(32) lean() {}
__global__ void parent(int* cells) { fill<<<1, 1>>>(cells); }
