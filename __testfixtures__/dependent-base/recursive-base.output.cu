template <int N, class T> struct Chain : Chain<N - 1, T> {};
template <class T> struct Chain<0, T> { __device__ T get(T x) { return x; } };
template <class T> struct Top : Chain<2, T> { __device__ T read(T x) { return this->get(x); } };
__global__ void run(int* p) { *p = Top<int>().read(*p); }
