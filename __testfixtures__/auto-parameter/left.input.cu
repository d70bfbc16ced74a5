template <int N> __device__ float times(auto x) { return N * x; }
#define GETTER(name) __device__ float name(auto x) { return x; }
GETTER(same)
template <class T> struct Box { __device__ void put(auto x); };
template <class T> __device__ void Box<T>::put(auto x) {}
