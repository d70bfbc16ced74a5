struct Point { float x; };
namespace view {
typedef struct { Point inner; __device__ float x() const { return inner.x; } } Point;
}
typedef const struct { __device__ int one() const { return 1; } } Fixed;
typedef struct { float x; __device__ float get() const { return x; } } Wide __attribute__((aligned(32)));
