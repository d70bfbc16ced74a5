template <class T> struct Box { T value; };
template <class T> size_t bytes(int count) { return count * sizeof(T); }
__global__ void step(int* p) { p[threadIdx.x]++; }
void run(int* p) { step << <1, 4, bytes<Box<Box<int> > >(4), 0 >> >(p); }
