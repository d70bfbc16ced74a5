struct Counter { static int calls; };
int device_count = 2;
const char* label = "x";

__host__ __device__ inline int counted(int x) {
#ifdef __CUDA_ARCH__
  x++;
#endif
  return x + Counter::calls;
}

__host__ __device__ inline int spread(int x) {
#ifdef __CUDA_ARCH__
  x++;
#endif
  return x / device_count;
}

__host__ __device__ inline int initial(int x) {
#ifdef __CUDA_ARCH__
  x++;
#endif
  return label[x];
}

__host__ __device__ inline int last(int n) {
  int values[n];
#ifdef __CUDA_ARCH__
  n--;
#endif
  return values[n] = 1;
}

__host__ __device__ inline float biased(float x) {
  extern float bias;
#ifdef __CUDA_ARCH__
  x++;
#endif
  return x + bias;
}

// Each pass instantiates its own overload for every argument of a host/device caller.
struct OnHost { OnHost(const OnHost&); };
template <class T> __host__ __device__ T load(const T* p) {
#ifdef __CUDA_ARCH__
  p++;
#endif
  return *p;
}
template <class T> __host__ __device__ T first(const T* p) { return load(p); }
OnHost copy(const OnHost* p) { return first(p); }

struct OnDevice { __device__ OnDevice(const OnDevice&); };
template <class T> struct Box { T value; };
template <class T> __host__ __device__ T operator*(const Box<T>& box) {
#ifdef __CUDA_ARCH__
  __syncthreads();
#endif
  return box.value;
}
template <class T> __host__ __device__ void open(const Box<T>& box) { *box; }
__global__ void unpack(Box<OnDevice>* box) { open(*box); }
