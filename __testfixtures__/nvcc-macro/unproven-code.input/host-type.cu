#ifdef __NVCC__
#define ON_GPU __device__
#else
#define ON_GPU
#endif
struct Scale { ON_GPU float operator()(float x) const { return 2 * x; } };
int bytes() { return sizeof(Scale()(1)); }
