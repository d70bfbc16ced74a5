#define BOTH __host__ __device__
struct Wide {
  BOTH int last(int n) const;
};
#undef BOTH
inline int Wide::last(int n) const { return n - 1; }
__global__ void run(int* p) { *p = Wide().last(3); }
