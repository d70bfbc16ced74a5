#include <cuda/std/variant>
struct Sphere { float radius; const float* texture; };
struct Filled { float radius; int unused; const float* texture; };
struct Aligned { float radius; float4 colour; };
struct Tagged { int kind; union { Sphere sphere; float box[3]; } parts[2]; };
union Passed { Sphere sphere; float3 box; };
union Whole { Filled sphere; float3 box; };
union Spelled { Aligned sphere; float3 box; };
union Alike { Sphere sphere; struct { int count; double weight; } cloud; };
union ForKernel { Sphere sphere; float3 box; };
using Choice = cuda::std::variant<Sphere, float3>;

__device__ Tagged tagged(const Tagged& from) { return from; }
__device__ float height(Passed shape) { return shape.box.y; }
__device__ Whole whole(Whole from) { return from; }
__device__ Spelled spelled(Spelled from) { return from; }
__device__ Alike alike(Alike from) { return from; }
__device__ Sphere plain(Sphere from) { return from; }
__device__ Choice cube(float side) { return make_float3(side, side, side); }
__global__ void kernel(ForKernel shape, float* out) { *out = shape.box.y; }
ForKernel on_host(ForKernel from) { return from; }
__host__ __device__ ForKernel called_by_host(ForKernel from) { return from; }

__global__ void use_all() {
  tagged({}), height({}), whole({}), spelled({}), alike({}), plain({}), cube(1);
}
