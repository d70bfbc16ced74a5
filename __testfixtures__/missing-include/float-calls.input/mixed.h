inline long double square(long double x) { return pow(x, 2); }
