typedef double real;

int total(int n) {
  int counts[n] = {0};  // one for each bin
  real grid[n][2] = {{0.0}}, scale = 2;
  const char* names[n] = {};
  if (n > 2) { float steps[n] = {1.5f, 2}; scale *= steps[1] + steps[2]; }
  return counts[n - 1] + grid[0][1] + scale + !names[0];
}

int main(int count, char**) { return total(count + 2) == 5 ? 0 : 1; }
