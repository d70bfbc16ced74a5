#ifdef __cplusplus
#define INT int
#else
#define INT
#endif
static int twice(int x) { register INT y = 2 * x; return y; }
