double corner(void* data, int n) {
  double (*grid)[n] = (__typeof__(grid))data;
  return grid[1][1];
}
