namespace g { struct V { int x; }; }
enum Flag { A = 1, B = 2 };
template <class T> __device__ T merged(T a) { return a | a; }
int mask() { return A | B; }
template <class T> __host__ __device__ T operator|(T a, T b) { return a; }
__global__ void k(g::V* v) { *v = merged(*v); }
