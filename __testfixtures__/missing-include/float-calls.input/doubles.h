inline double same(float x, int n) { return sqrt(n) + pow(x, 2) + ldexp(1, n); }
