#ifdef __NVCC__
#define BOTH __host__ __device__
constexpr int LANES = 32;
#else
#define BOTH
constexpr int LANES = 8;
#endif
struct Row { float values[LANES]; };
using Point = Row;
void clear(Point* p);
