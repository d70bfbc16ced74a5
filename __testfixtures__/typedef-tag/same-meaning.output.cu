typedef struct alignas(sizeof(void*) == 8 ? 16 : 8) Lane { float x; __device__ float get() const { return x; } } Lane;
struct Pair : Lane { Lane other; };

namespace gpu {
#ifdef SHORT
typedef struct Element { short x; __device__ float get() const { return x; } } Element;
#else
typedef struct Element { float x; __device__ float get() const { return x; } } Element;
#endif
}
using gpu::Element;

__global__ void kernel(Pair* pair, Element element) { pair->x = pair->other.get() + element.get(); }
