#include <hip/hip_runtime.h>
#include "q.h"
void finish() {
#ifdef __HCC__
  drain();
#else
  (void)hipDeviceSynchronize();
#endif
}
