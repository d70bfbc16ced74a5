PROLOGUE
int twice(auto x) { return 2 * x; }
int use() { return twice(2); }
