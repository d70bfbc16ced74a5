typedef float real;
namespace mesh {

// The call in none() must keep its overload.
template <class T> __device__ int packed(T x) { return pack(x); }
__device__ int pack(long x) { return 1; }
__device__ int none() { return pack(0); }
__device__ int pack(int x) { return 2; }

// Further up, real is always float.
template <class T> __device__ T twice(T x) { return scale(x); }
#ifdef PRECISE
typedef double real;
#endif
__device__ real scale(real x) { return 2 * x; }

template <class T> __device__ T next(T x) { return step(x); }
#ifdef C_NAMES
extern "C" {
#endif
__device__ int step(int x) { return x + 1; }
#ifdef C_NAMES
}
#endif

}  // namespace mesh

__global__ void kernel(int* p) { *p = mesh::packed(*p) + mesh::twice(*p) + mesh::next(*p); }
