namespace mesh {

// Sums a row.
template <class T> struct Row {
  __device__ T sum(T x) { return weigh(x) + origin(); }
};

template <class T> __device__ T area(T x) { return square(x); }

static __device__ inline float weigh(float x) { return 2 * x; }
__device__ int origin();
__device__ int origin() { return 1; }
template <class T>
__device__ T square(T x) { return x * x; }

}  // namespace mesh

__global__ void kernel(float* p) { *p = mesh::Row<float>().sum(*p) + mesh::area(*p); }
