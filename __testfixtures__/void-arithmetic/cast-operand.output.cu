__device__ const void* table;
__device__ int put(void*) { return 1; }
__device__ int put(const void*) { return 2; }
__global__ void k(int* p) { *p = put(static_cast<void*>(static_cast<char*>((void*)table) + 4)) + 2 * put(static_cast<const void*>(static_cast<const char*>((const void*)p) + 4)); }
struct Kind {
  int value;
  __device__ Kind(const char*) : value(1) {}
  __device__ Kind(void*) : value(2) {}
};
__global__ void wrap(int* p, void* base) { Kind kind = (const Kind)(static_cast<void*>(static_cast<char*>(base) + 4)); *p = kind.value; }
