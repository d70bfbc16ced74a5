#ifdef BY_INDEX
typedef int slot;
#else
typedef int* slot;
#endif
struct Table {
  void* slots;
  __device__ slot operator[](int i) const { return static_cast<slot*>(slots)[i]; }
};
__global__ void isSet(Table table, int* out) { *out = table[3] > 0; }
