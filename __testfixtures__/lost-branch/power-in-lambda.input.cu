#if defined(__clang__)
#define ON_DEVICE __device__
#else
#define ON_DEVICE
#endif
void raise(float* p, int n) {
  auto step = [=] ON_DEVICE () {
#if __CUDACC_VER_MAJOR__ >= 11
    *p = pow(*p, n);
#else
    *p = powf(*p, n);
#endif
  };
}
