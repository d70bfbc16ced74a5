#include <hip/hip_runtime.h>
#include <vector>
#ifndef __HCC__
using namespace std;
#endif
vector<int> sizes;
