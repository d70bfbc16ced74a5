__global__ void take(int* p, int n) {
  int old = 5;
  switch (n) {
    case 0:
      int step = p[1];
    again:
      int old;
      old = atomicAdd(p, step);
      if (old < 0) goto again;
      break;
    default:
      old = 7;
  }
  p[2] = old;
}

#ifndef ON_RETRY
#define ON_RETRY
#endif
__global__ void retry(int* p, int n) {
  switch (n) {
    case 0:
      int tries = p[1];
      p[0] = tries;
      break;
    case 1:
      ON_RETRY;
  }
}
