#define BOTH __host__ __device__
struct Base { int id; };
typedef struct { float x; __device__ float twice() const { return 2 * x; } } Point;
typedef struct __align__(16) {
  float x;
  BOTH float& operator[](int) { return x; }
} Vector, *VectorPointer;
typedef struct : Base { constexpr int next() const { return id + 1; } } Node;
typedef union { struct Bits { __device__ int low() const { return 1; } } bits; int all; } Word;
typedef struct { float x; float half() const { return x / 2; } } OnHost;

// clang takes these as they are.
typedef struct { float half() const; } Declared;
typedef struct Tag { __device__ int one() const { return 1; } } Tagged;
typedef struct { int a, b; } Plain;

__global__ void kernel(Point* point, VectorPointer vector) { (*vector)[0] = point->twice(); }

// Heirs that can name the tag.
class Owner : Point { Point other; };
class Open : public Node {};
struct Last : Open { Node next; };
