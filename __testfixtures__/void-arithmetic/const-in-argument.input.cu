template <class Key> struct Slot { typedef void* type; };
__device__ int use(void*) { return 1; }
__device__ int use(const void*) { return 2; }
__global__ void k(Slot<const void*>::type slot, int* out) { *out = use(slot + 1); }
