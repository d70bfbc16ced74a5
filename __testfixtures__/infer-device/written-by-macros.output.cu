#define DECLARE(name) inline float name(float);
DECLARE(halve)
inline float halve(float x) { return x / 2; }

template <class T> T twice(T x) { return x + x; }
#define BY_SHIFT(T) template <> T twice<T>(T x) { return x << 1; }
BY_SHIFT(long)

struct Shape { virtual float area() const { return 0; } };
#define SHAPE(Name, value) struct Name : Shape { float area() const override { return value; } };
SHAPE(Unit, 1)

__host__ __device__ inline float negate(float x) { return -x; }
#define NEGATED(x) 2 * negate(x)
#define RETURN_NEGATED(x) return negate(x);

__global__ void run(float* p) { *p = halve(*p) + twice(*p) + Shape().area() + NEGATED(*p); }
