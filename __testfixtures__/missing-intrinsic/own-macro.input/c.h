#ifdef ALT
#define __stcs(p, v) (*(p) = (v))
#endif
