#define GETTER(name) __device__ float name() const { return x; }
typedef struct Point { float x; GETTER(first) } Point;
__global__ void kernel(Point* point) { point->x += point->first(); }
