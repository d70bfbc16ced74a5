typedef double real;

int total(int n) {
  int counts[n];  // one for each bin
  __builtin_memset(counts, 0, sizeof(counts));
  real grid[n][2], scale = 2;
  __builtin_memset(grid, 0, sizeof(grid));
  const char* names[n];
  __builtin_memset(names, 0, sizeof(names));
  if (n > 2) { float steps[n]; __builtin_memset(steps, 0, sizeof(steps)); steps[0] = 1.5f; steps[1] = 2; scale *= steps[1] + steps[2]; }
  return counts[n - 1] + grid[0][1] + scale + !names[0];
}

int main(int count, char**) { return total(count + 2) == 5 ? 0 : 1; }
