struct Shape { virtual float area() const { return 0; } };
extern float g_scale;
Shape* make() { struct Local : Shape { float area() const override { return g_scale; } }; return new Local; }
template <class T> __host__ __device__ float f(T) { Shape s; return s.area(); }
__global__ void k(float* p) { *p = f(*p); }
