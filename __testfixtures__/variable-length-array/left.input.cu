struct Bin { int count = 1; };

int first(int n) {
  Bin bins[n] = {};
  int sizes[n] = {n};
  return bins[0].count + sizes[0];
}
