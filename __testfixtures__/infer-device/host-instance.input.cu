template <class T> T first(const T* p) { T copy = *p; return copy; }
template <class T> __host__ __device__ T load(const T* p) { return first(p); }
__global__ void run(float* p) { *p = load(p); }

typedef float Lanes __attribute__((vector_size(16)));
Lanes onHost(const Lanes* p) { return first(p); }
