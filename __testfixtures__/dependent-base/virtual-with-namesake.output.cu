struct Limits { static const int count = 4; };
template <class T> struct Base { __device__ virtual int count() { return 1; } };
template <class T> struct Middle : Base<T> { __device__ int twice() { return 2 * this->count(); } };
__global__ void run(Middle<int>* m, int* out) { *out = m->twice(); }
