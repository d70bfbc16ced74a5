#ifndef __CUDACC__
#include <hip/hip_runtime.h>
#endif
#include <iostream>
struct Vec { float x; };
#ifndef __CUDA_ARCH__
inline std::ostream& operator<<(std::ostream& out, const Vec& v) { return out << v.x; }
#endif
#ifdef __HIP__
void show(Vec v) { std::cout << v; }
#endif
