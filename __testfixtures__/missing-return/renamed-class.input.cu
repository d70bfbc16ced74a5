struct Plain;
#ifndef _OPENMP
struct Plain {
#else
struct Locked {
#endif
  int total;
  __device__ Plain& operator+=(int n) { total += n; }
};
