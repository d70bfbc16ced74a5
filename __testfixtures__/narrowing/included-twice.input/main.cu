namespace lo { struct P { float a, b; };
#include "impl.h"
}
namespace hi { struct P { double a, b; };
#include "impl.h"
}
__global__ void k(double* p) { p[0] = lo::make(p[0]).a; p[1] = hi::make(p[1]).a; }
