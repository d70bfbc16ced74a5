#if __GNUC__ >= 7
int depth() { return 2; }
#else
int depth() { return 3; }
#endif
