template <int UNROLL> __global__ void scale(int* p) { *p *= UNROLL; }
enum { UNROLL = 2 };
void run(int* p) { scale<UNROLL><<<1, 1>>>(p); }
