#if defined(__clang__) && defined(__CUDA__)
#include <math.h>
#endif
struct Area { operator float() const; };
inline double side(Area area) { return sqrt(area); }
