#ifdef BY_INDEX
#define LINK int
#else
#define LINK float*
#endif
struct Node {
  LINK next;
  __device__ bool hasNext(float* first) {
    if (first) { float* next = first + 1; *next = 0; }
    for (float* next = first; next; next = nullptr) *next = 1;
    return next > 0;
  }
};
