#define __CPU__ 1
struct Grid {
  double level;
  void restrict(double amp) { level += amp; }
};
int restrict(int cpu) { return cpu & 7; }

int coarsen(Grid& grid, double amp, int cpu) {
  grid.restrict(amp);
  if (cpu == __CPU__) restrict(cpu);
  return cpu ? restrict(cpu) : __CPU__;
}

#define WHEN(x) if (x)
void discard(int cpu) {
  (void)restrict(cpu);
  WHEN(cpu) restrict(cpu);
}
