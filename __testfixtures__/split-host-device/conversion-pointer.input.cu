template <class A, class B> struct Two {};
struct Lane {
  __host__ __device__ operator int() const {
#ifdef __CUDA_ARCH__
    return threadIdx.x;
#else
    return 0;
#endif
  }
  __host__ __device__ operator Two<int, int>() const {
#ifdef __CUDA_ARCH__
    __syncwarp();
#endif
    return {};
  }
  __host__ __device__ operator float() const {
#ifdef __CUDA_ARCH__
    return 1;
#else
    return 0;
#endif
  }
};
template <int (Lane::*get)() const> __global__ void read(int* p) { *p = (Lane().*get)(); }
constexpr auto pair = &Lane::operator Two<int, int>;
void start(int* p) {
  *p = Lane().Lane::operator float();
  read<&Lane::operator int><<<1, 1>>>(p);
}
