__global__ void pick(int* p, int c, int2 v) {
  int b = 7;
  switch (c) {
    case 0: auto [a, b] = v; p[0] = a + b; break;
    case 1: b = 3; p[0] = b; break;
  }
  p[1] = b;
}
