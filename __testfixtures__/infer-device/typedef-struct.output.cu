typedef struct Point {
  float x;
  __host__ __device__ float doubled() const { return 2 * x; }
} Point;

typedef struct RayTag {
  float t;
  __host__ __device__ float length() const { return t; }
} Ray, *RayPointer;

struct {
  int scale;
} settings;

inline float scaled(float x) { return x * settings.scale; }
__host__ __device__ inline float scale(float x) { return x * 3; }

__global__ void kernel(float* p, Point point) {
  struct RayTag tagged{*p};
  Ray ray = tagged;
  *p = point.doubled() + ray.length() + scale(*p);
}
