#ifndef __NVCC__
int run() { return 3; }
#endif
