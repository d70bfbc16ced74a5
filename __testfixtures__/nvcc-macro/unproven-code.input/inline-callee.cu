#ifdef __NVCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
struct Box {
  float low, high;
  float width() const { return high - low; }
  BOTH float middle() const;
};
BOTH float Box::middle() const { return low + width() / 2; }
