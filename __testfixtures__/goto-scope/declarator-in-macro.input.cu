#ifdef STRIDED
#define AND_STEP , step = 2
#else
#define AND_STEP
__device__ int step = 1;
#endif
__global__ void advance(int* p) {
#ifndef STRIDED
  if (!p) goto done;
#endif
  int at = *p AND_STEP;
  p[1] = at + step;
done:;
}
