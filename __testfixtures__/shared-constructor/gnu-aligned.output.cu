struct Sum { float value = 0; };
__global__ void add(float* p) {
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
  using sums_type = Sum[32];
  alignas(sums_type) __attribute__((aligned(128))) __shared__ unsigned char sums_bytes[sizeof(sums_type)];
  sums_type& sums = reinterpret_cast<sums_type&>(sums_bytes);
#else
  [[gnu::aligned(128)]] __shared__ Sum sums[32];
#endif
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
  using total_type = Sum;
  alignas(total_type) __attribute__((aligned(64))) __shared__ unsigned char total_bytes[sizeof(total_type)];
  total_type& total = reinterpret_cast<total_type&>(total_bytes);
#else
  __shared__ Sum total __attribute__((aligned(64)));
#endif
  total.value = sums[threadIdx.x].value = *p;
}

#define BYTES(name) name##_bytes
constexpr int BYTES(tile) = 64;
__global__ void measure(int* p) {
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
  using tile_type = Sum;
  alignas(tile_type) __shared__ unsigned char tile_bytes2[sizeof(tile_type)];
  tile_type& tile = reinterpret_cast<tile_type&>(tile_bytes2);
#else
  __shared__ Sum tile;
#endif
  tile.value = *p = BYTES(tile);
}
