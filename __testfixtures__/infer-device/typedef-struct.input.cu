typedef struct {
  float x;
  float doubled() const { return 2 * x; }
} Point;

typedef struct RayTag {
  float t;
  float length() const { return t; }
} Ray, *RayPointer;

struct {
  int scale;
} settings;

inline float scaled(float x) { return x * settings.scale; }
inline float scale(float x) { return x * 3; }

__global__ void kernel(float* p, Point point) {
  struct RayTag tagged{*p};
  Ray ray = tagged;
  *p = point.doubled() + ray.length() + scale(*p);
}
