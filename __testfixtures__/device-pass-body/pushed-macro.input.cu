#ifdef __CUDA_ARCH__
struct Clock { __device__ Clock() {} };
#else
struct Clock { Clock() {} };
#endif
#define N 1
__global__ void run(int* p) {
#pragma push_macro("N")
 Clock t; *p = N;
}
#undef N
#define N 2
#pragma pop_macro("N")
int host() { return N; }
