#include <hip/hip_runtime.h>
#ifndef __HCC_ACCELERATOR__
#include <iostream>
#endif
void greet() { std::cout << 1; }
