template <class F> __global__ void each(F f, int n) { f(threadIdx.x); }
void a(int* p, int n) {
  auto f = [=] __host__ __device__ (int i) { p[i] = 0; };
  void* args[] = {&f, (void*)&n};
  cudaLaunchKernel((void*)each<decltype(f)>, dim3(1), dim3(32), args, 0, nullptr);
}
template <class F> void go(F f, int n) {
  void* args[2];
  args[0] = &f; args[1] = &n;
  cudaLaunchKernel(reinterpret_cast<const void*>(&each<F>), 1, 32, args);
}
void b(int* p) { go([=] __host__ __device__ (int i) { p[i] = 1; }, 2); }
