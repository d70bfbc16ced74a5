inline long double root(long double x) { return sqrt(x); }
