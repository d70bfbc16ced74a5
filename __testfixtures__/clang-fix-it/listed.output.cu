#define UNIT "ms"
const char* format = "%f " UNIT;

struct Grid {
  __device__ int size() { return 4; }
  constexpr static const float spacing = 0.5f;
  static __device__ int depth();
};
__device__ int Grid::depth() { return 2; }

template <class T> struct Width { static const int value = 1; };
template<> struct Width<double> { static const int value = 2; };

__global__ void kernel(float* p) { *p = Grid().size() * Grid::spacing + Grid::depth() + Width<double>::value; }
