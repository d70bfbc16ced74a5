#include <complex>

#ifdef __HIP__
extern "C" int hipLaunchKernel(const void*, struct dim3, struct dim3, void**, size_t, void*);
struct dim3 {
  unsigned x, y, z;
};
#endif

template <class T> __host__ __device__ void use(std::complex<T>* z) {
  z[0] = std::pow(std::sqrt(std::cosh(z[1])), std::sinh(z[2]));
}

__global__ void kernel(std::complex<float>* f, std::complex<double>* d, std::complex<long double>* l) {
  use(f), use(d), use(l);
}

void on_host(std::complex<float>* f, std::complex<double>* d, std::complex<long double>* l) {
  use(f), use(d), use(l);
}
