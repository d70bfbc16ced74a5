#include <hip/hip_runtime.h>
struct Argument {
#ifdef __HCC_ACCELERATOR__
  int lane;
#endif
  float value;
};
