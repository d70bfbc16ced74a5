template <class T> __device__ const T& pick(bool isFirst, const T& a, const T& b) { return isFirst ? a : b; }
template <class T> __device__ T copy(T value) { return value; }
__device__ __noinline__ const uint3& position(bool isLocal) {
  return isLocal ? threadIdx : blockIdx;
}
__global__ void mark(unsigned* p, bool isLocal) {
  const uint3& picked = pick(isLocal, threadIdx, blockIdx);
  const auto& size = copy(dim3(blockDim.x, blockDim.y, blockDim.z));
  p[position(isLocal).x] = picked.y + size.x;
}
#ifdef BY_REFERENCE
#define HELD auto&
#else
#define HELD auto
#endif
__global__ void hold(unsigned* p) { HELD thread = threadIdx; p[thread.x] = 1; }
using Index = const uint3&;
template <class T> __device__ const T* either(bool isFirst, const T& a, const T& b) { return &(isFirst ? a : b); }
__global__ void keep(unsigned* p, uint3 origin, bool isLocal) {
  const uint3* address = &pick(isLocal, threadIdx, origin);
  Index aliased = pick(isLocal, threadIdx, origin);
  const uint3& braced{pick(isLocal, threadIdx, origin)};
  auto chosen = either(isLocal, threadIdx, origin);
  uint3 copied = pick(isLocal, make_uint3(threadIdx.x, threadIdx.y, threadIdx.z), origin);
  p[address->x + aliased.x + braced.x] = chosen->x + copied.x;
}
