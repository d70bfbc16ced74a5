bool fits(int size) {
#pragma GCC diagnostic ignored "-Wunused-variable"
  return 0 < size <= 25;
}
void idle() { int spare; }
