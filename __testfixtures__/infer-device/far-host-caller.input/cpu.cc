int add(int);
int cpu() { return add(2); }
