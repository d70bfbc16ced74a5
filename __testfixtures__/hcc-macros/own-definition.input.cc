#ifndef __HCC_ACCELERATOR__
#define __HCC_ACCELERATOR__ 0
#endif
#define ON_GPU __HCC_ACCELERATOR__
int lanes() { return ON_GPU ? 64 : 1; }
