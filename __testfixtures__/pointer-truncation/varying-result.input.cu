template <class T> __device__ T as(float* p) { return (T)p; }
__global__ void run(float* p, unsigned* low, const void** whole) {
  *low = as<unsigned>(p);
  *whole = as<const void*>(p);
}
