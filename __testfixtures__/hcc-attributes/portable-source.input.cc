#ifdef __HCC__
#include <amp.h>
#else
#define restrict(...)
#endif
int twice(int x) restrict(amp, cpu) { return 2 * x; }
