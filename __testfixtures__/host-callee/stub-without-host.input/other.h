#ifndef __CUDACC__
#define __host__
#endif
