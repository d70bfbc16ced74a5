#include "other.h"
#include "scale.h"
template <class T> T two() { return Scale<T>(2).by; }
int start() { return two<int>(); }
