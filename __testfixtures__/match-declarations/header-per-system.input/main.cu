#ifdef __sun
#include "solaris.h"
#else
#include "fallback.h"
#endif

int main() { return upper(0); }
