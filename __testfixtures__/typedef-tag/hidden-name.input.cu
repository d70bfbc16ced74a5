// Solver would find the base's Params in place of its own namespace's.
namespace detail { typedef struct { float x; __device__ float half() const { return x / 2; } } Params; }
namespace app {
typedef struct { int n; } Params;
using Base = detail::Params;
struct Solver : Base { __device__ int run(const Params& p) { return p.n; } };
}

// The same with a name of the toolkit's.
namespace packed { typedef struct { short x; __device__ int get() const { return x; } } int2; }
struct Pixel : packed::int2 { int2 at; __device__ int row() const { return at.y; } };

// The tag would hide the base's member.
struct Traits { typedef float Value; };
typedef struct : Traits { int n; __device__ int get() { return n; } } Value;
__device__ Value::Value scale;

// Leaf would find the tag through a private base.
typedef struct { int n; __device__ int get() const { return n; } } Count;
class Middle : Count {};
struct Leaf : Middle { Count total; };

// The tag would hide the template's parameter.
typedef struct { int n; __device__ int get() const { return n; } } Item;
using Core = Item;
struct Tagged : Core {};
template <class Item> struct Slot : Tagged { Item extra; };
static_assert(sizeof(Slot<double>) == 16, "");

// The tag would hide a member of the toolkit's class.
typedef struct : float4 { __device__ float sum() const { return x + y; } } w;
__global__ void weigh(w* p) { p->w = p->sum(); }
