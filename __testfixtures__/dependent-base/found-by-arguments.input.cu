namespace geometry {
struct Segment { int length; };
__device__ int size(Segment segment) { return segment.length; }
}
template <class T> struct Counted { __device__ int size(T) { return 1; } };
template <class Base, class T> struct Meter : Base {
  __device__ int measure(T x) { return size(x); }
};
__global__ void run(int* p) { *p = Meter<Counted<int>, int>().measure(*p); }
