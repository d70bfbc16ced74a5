inline int count(int n) { return max(n / 32, 1); }
