__global__ void k(int* p) { *p = 1; }
void run(int* p, unsigned dim1, unsigned dim2, unsigned dim3) { k<<<{dim1, dim2, dim3}, 32>>>(p); }
namespace geometry {
typedef float dim3[3];
void run(int* p) { k<<<1, {2, 3}>>>(p); }
}
