#include <cstring>
#include <vector>

__host__ __device__ inline bool same(const char* a, const char* b) {
#ifdef __CUDA_ARCH__
  return memcmp(a, b, 16) == 0;
#else
  return strncmp(a, b, 16) == 0;
#endif
}

struct Mesh {
  std::vector<int> indices;
  int* copy;
};

__host__ __device__ inline int first(const Mesh& mesh) {
#ifdef __CUDA_ARCH__
  return mesh.copy ? mesh.copy[0] : mesh.indices[0];
#else
  return mesh.indices[0];
#endif
}

#if defined(__clang__) && defined(__CUDA__)
__host__ inline int second(const Mesh& mesh) {
  return mesh.indices[1];
}

__device__ inline int second(const Mesh& mesh) {
  return mesh.copy[1] + clock();
}
#else
__host__ __device__ inline int second(const Mesh& mesh) {
#ifdef __CUDA_ARCH__
  return mesh.copy[1] + clock();
#else
  return mesh.indices[1];
#endif
}
#endif
