inline int twice(int x) [[hc]] [[cpu]] { return 2 * x; }
