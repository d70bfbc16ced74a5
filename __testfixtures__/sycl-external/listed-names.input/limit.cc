int size() { const int PATH_MAX = 8; return PATH_MAX; }
float limit(float x) { return x; }
