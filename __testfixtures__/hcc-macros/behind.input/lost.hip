#ifndef __HCC_ACCELERATOR__
typedef long Size;
#endif
Size none() { return 0; }
