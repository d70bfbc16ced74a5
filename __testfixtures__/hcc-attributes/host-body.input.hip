#include <hip/hip_runtime.h>

int calls;

int counted(int x) [[hc, cpu]];
int counted(int x) [[hc, cpu]] { return x + ++calls; }

int guarded(int x) [[hc, cpu]] {
#ifndef __HIP_DEVICE_COMPILE__
  ++calls;
#endif
  return x;
}

#include <vector>
struct Grid { std::vector<float> cells; int width; };
const int margins[] = {1, 2};
int width_of(const Grid& grid) [[hc, cpu]] { return std::max(grid.width, margins[0]); }
int area_of(const Grid* grids) [[hc, cpu]] { const Grid& first = *grids; return width_of(first) * grids[1].width; }
int ticket() [[hc, cpu]] { thread_local int next; return next++; }
struct Call { Call(int) { ++calls; } };
struct Retry : Call { using Call::Call; };
void retry() [[hc, cpu]] { Retry again(1); }
