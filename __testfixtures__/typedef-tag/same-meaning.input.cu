typedef struct alignas(sizeof(void*) == 8 ? 16 : 8) { float x; __device__ float get() const { return x; } } Lane;
struct Pair : Lane { Lane other; };

namespace gpu {
#ifdef SHORT
typedef struct { short x; __device__ float get() const { return x; } } Element;
#else
typedef struct { float x; __device__ float get() const { return x; } } Element;
#endif
}
using gpu::Element;

__global__ void kernel(Pair* pair, Element element) { pair->x = pair->other.get() + element.get(); }
