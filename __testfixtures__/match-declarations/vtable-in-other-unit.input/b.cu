#include "h.h"
struct B{ __host__ __device__ virtual float f(){return lerp3(1);} };
__global__ void k(B**b){*b=new B;}
