#include "h.h"
__device__ float Grid::at(int i){return d[i];}
__global__ void k(Grid g,float*p){*p=g.at(0);}
