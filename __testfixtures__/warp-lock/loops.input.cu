__global__ void noted(int* locks, int* sum) {
  bool done = false, waits = true;
  while (!done) {
    if (atomicCAS(&locks[0], 0, 1) == 0) {
      *sum += 1;
      atomicExch(&locks[0], 0);
      done = true;
    }
  }
  do {
    if (0 == atomicExch(locks, 1)) {
      waits = false;
      *locks = 0;
    }
  } while (waits);
}

__global__ void left(int* lock, int* slots) {
  while (atomicCAS(lock, 0, 1) != 0) {}
  atomicExch(lock, 0);
  bool placed = false;
  for (int i = 0; !placed; i++) placed = atomicCAS(slots + i, 0, 1) == 0;
  while (!placed) {
    if (atomicCAS(slots++, 0, 1) == 0) {
      placed = true;
    }
  }
}
