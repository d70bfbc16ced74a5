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
#define PARAMETERS int* out, LINK bias
__global__ void add(PARAMETERS) { *out = bias > 0; }
#define FIELD(name) LINK name
struct Edge { FIELD(to); };
__global__ void follow(Edge* edge, int* out) { *out = edge->to > 0; }
template <class T> struct Slot { T key; int count; };
template <class T> __device__ bool first(T (&items)[2]) { return items[0] > 0; }
template <class T> __device__ bool result(T (*get)()) { return get() > 0; }
template <class T> __device__ bool used(Slot<T> slot) { auto [held, n] = slot; return held > 0 && n; }
template <class T> __device__ bool copied(T value) { return [copy = value] { return copy > 0; }(); }
__device__ int* none() { return nullptr; }
__global__ void run(int* out) {
  int* pointers[2] = {out, out};
  *out = first(pointers) + result(none) + used(Slot<int*>{out, 1}) + copied(out);
}
