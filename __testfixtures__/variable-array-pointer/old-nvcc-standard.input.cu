double corner(void* data, int n) {
  double (*grid)[n] = (double (*)[n])data;
  return grid[1][1];
}
