#ifdef __HCC__
int extent(int a, int b);
#else
int extent(int a);
#endif
int one() { return extent(1); }
