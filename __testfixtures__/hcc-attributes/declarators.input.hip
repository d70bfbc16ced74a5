#include <hip/hip_runtime.h>
int first(int) [[hc]], onHost(int), last(int) [[hc]];
__global__ void kernel(int* p) { *p = first(1) + last(2); }
int run() { return onHost(3); }
int first(int x) [[hc]] { return x; }
int last(int x) [[hc]] { return x; }
