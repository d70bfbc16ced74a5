#include "score.h"
__host__ __device__ int score(int x) { return x; }
