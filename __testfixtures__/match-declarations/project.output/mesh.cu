#include "forward.h"
#include "mesh.h"
using namespace mesh;

ANYWHERE Face::Face(int corners) : corners(corners) {}
ANYWHERE float Face::area(float scale, size_t count) const { return scale * count * corners; }
real Face::area() const { return area(1); }
ANYWHERE unsigned int Face::next(Face::Index index) { return index + 1; }

__host__ __device__ int clamp(int value, int const* limits) { return value < *limits ? value : *limits; }

__host__ __device__ int merged(int);
__host__ __device__ int merged(int x) { return x; }

template <class T> __device__ T unit();
template <> __device__ int unit<int>() { return 1; }

__global__ void kernel(Field<int>* field) {
  Face face((*field)[0]);
  (*field)[1] = face.area(2) + face.next(1) + total(*field) + clamp(3, field->values) + merged(1) + unit<int>();
}

template <class T> __host__ __device__ T twice(T x) { return x + x; }
extern template __host__ __device__ long twice(long);
template __host__ __device__ float twice<float>(float);
#define INSTANTIATE(T) template ANYWHERE T twice<T>(T);
INSTANTIATE(double)

__host__ __device__ int visit(int (*visitor)(int, const float*));
__host__ __device__ int visit(int (*each)(int index, const float* value)) { return each(0, nullptr); }

__host__ __device__ int per_pass();
#ifdef __CUDA_ARCH__
__host__ __device__ int per_pass() { return 1; }
#else
__host__ __device__ int per_pass() { return 2; }
#endif
