template <class T> __device__ T next(T x) { return x + strde; }

__global__ void kernel(int* p) { *p = next(*p); }
