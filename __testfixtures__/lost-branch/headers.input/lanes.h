#if __CUDACC_VER_MAJOR__ >= 11
int lanes() { return 32; }
#else
int lanes() { return 16; }
#endif
