namespace clock { const int rate = 2; }
float spaced(float x) { return x; }
