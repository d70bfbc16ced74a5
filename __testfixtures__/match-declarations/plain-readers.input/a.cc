#include "shared.cuh"
int a() { return twice(1); }
