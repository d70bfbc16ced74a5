long long nearest(long double x) { return llround(x); }
