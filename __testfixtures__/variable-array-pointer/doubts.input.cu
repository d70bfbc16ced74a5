int next();
double sum(void* data, int n, int m) {
  double (*called)[next()] = (double (*)[next()])data;
  double (*counted)[n++] = (double (*)[n++])data;
  double (*const fixed)[n] = (double (*)[n])data;
  double (*other)[n] = (double (*)[m])data + 1;
  double (*stepped)[n];
  n = 2;
  stepped = (double (*)[n])data + 1;
#ifdef FLAT
  void* varied;
#else
  double (*varied)[n];
#endif
  varied = (double (*)[n])data;
  return called[1][1] + counted[1][1] + fixed[1][1] + other[1][1] + stepped[1][1] + !varied;
}
