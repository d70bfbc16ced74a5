long nearest(float x, int n) { return lround(x) + lrint(n); }
