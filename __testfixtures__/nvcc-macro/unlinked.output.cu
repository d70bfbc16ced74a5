void start(int* p);
#if defined(__NVCC__) || (defined(__clang__) && defined(__CUDA__))
__global__ void clear(int* p) { *p = 0; }
void start(int* p) { clear<<<1, 1>>>(p); }
#endif
int main() { start(nullptr); }
