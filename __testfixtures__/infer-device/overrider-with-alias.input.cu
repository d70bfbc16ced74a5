typedef float real;
struct Shape { virtual float area(float side) const { return side; } };
struct Unit : Shape { float area(real) const override { return 1; } };
__global__ void run(float* p) { *p = Shape().area(*p); }
