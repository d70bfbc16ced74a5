#include <hip/hip_runtime.h>
#include "../add.h"
#include "../list.h"
__global__ void count(float* sum, List list) { add(sum, list.count); }
int length(List list) { return list.size(); }
