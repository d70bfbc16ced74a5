void start(int* p);
#ifdef __NVCC__
__global__ void clear(int* p) { *p = 0; }
void start(int* p) { clear<<<1, 1>>>(p); }
#endif
int main() { start(nullptr); }
