#ifdef TUNING
#define TUNABLE
#define FIXED const
#else
#define TUNABLE const
#define FIXED constexpr
#endif
template <class T> struct Span { T* data; int size; };
int table[4];
const volatile int limit = 3;
constexpr int* first = table;
static TUNABLE int depth = 3;
Span<const int> input = {nullptr, 0};
static FIXED auto count = sizeof(table) / sizeof(table[0]);
inline int limited() { return limit; }
inline int pointed() { return *first; }
inline int tuned() { return depth; }
inline int spanned() { return input.size; }
__host__ __device__ inline int counted() { return count; }
template <class T> __host__ __device__ T all(T x) { return x + limited() + pointed() + tuned() + spanned() + counted(); }
__global__ void run(int* p) { *p = all(*p); }
