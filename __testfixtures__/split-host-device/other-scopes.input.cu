struct Real { double value; };
namespace exact {
inline Real scale(double x) { return {x}; }
}
using namespace exact;
__host__ __device__ inline int scale(int) {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 2;
#endif
}
struct Count {
__host__ __device__ int operator*(int) const {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 2;
#endif
}
};
inline Real operator*(const Count&, double x) { return {x}; }
double total(Count count) {
  return [&] { return scale(1.5).value + (count * 1.5).value; }();
}
