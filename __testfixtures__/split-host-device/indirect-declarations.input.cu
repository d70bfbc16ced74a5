struct Shape {
  __host__ __device__ virtual int area(int) { return 0; }
};
namespace io {
struct Base {};
}
namespace geometry {
using Base = Shape;
struct ByAlias : Base {
__host__ __device__ int area(int x) {
#ifdef __CUDA_ARCH__
  return __popc(x);
#else
  return x + 100;
#endif
}
};
}

struct Parent {};
template <class Parent> struct ByParameter : Parent {
__host__ __device__ int area(int x) {
#ifdef __CUDA_ARCH__
  return __popc(x);
#else
  return x + 100;
#endif
}
};

#define CALLABLE(R) __host__ __device__ virtual R operator()(int) { return 0; }
struct Function {
  CALLABLE(int)
};
struct ByMacro : Function {
__host__ __device__ int operator()(int x) {
#ifdef __CUDA_ARCH__
  return __popc(x);
#else
  return x + 100;
#endif
}
};

template <class T> struct Box {
__host__ __device__ int size(int x) {
#ifdef __CUDA_ARCH__
  return __popc(x);
#else
  return x + 100;
#endif
}
};
using IntBox = Box<int>;
template <> __host__ __device__ int IntBox::size(int) { return 9; }

#define FRIENDS(T) friend __host__ __device__ int operator+(T, int);
class Value {
  FRIENDS(Value)
};
__host__ __device__ int operator+(Value, int x) {
#ifdef __CUDA_ARCH__
  return __popc(x);
#else
  return x + 100;
#endif
}

typedef int Counter(int);
__host__ __device__ Counter count;
__host__ __device__ int count(int x) {
#ifdef __CUDA_ARCH__
  return __popc(x);
#else
  return x + 100;
#endif
}
