#include <utility>
// The tag would be a second member named first.
typedef struct { int n; __device__ int get() const { return n; } } first;
struct Both : first, std::pair<int, int> {};
int read(Both& both) { return both.first; }

// The test would find the tag.
typedef struct { int n; __device__ int get() const { return n; } } kind;
template <class T> char test(typename T::kind*);
template <class T> long test(...);
static_assert(sizeof(test<kind>(0)) > 1, "");
