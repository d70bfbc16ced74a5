#ifdef __NVCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
#include <vector>
struct Grid {
  std::vector<float> cells;
  BOTH float at(int index) const;
};
BOTH float Grid::at(int index) const { return cells[index]; }
