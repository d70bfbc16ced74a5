#ifdef FLAT
#define RANK 2
#define ORIGIN 0, 0
#else
#define RANK 3
#define ORIGIN 0
#endif
struct Body { float at[RANK]; double mass; };
__global__ void byBound(double* p) { Body b = {1, 2, p[0]}; p[1] = b.mass + b.at[RANK - 1]; }

struct Sample { float x, y; double weight; };
__global__ void byEarlierValue(double* p) { Sample s = {ORIGIN, p[0]}; p[1] = s.weight + s.y; }

struct Colour {
  float level;
  __device__ Colour(float grey, int) : level(grey) {}
  __device__ Colour(const char*, int) : level(0) {}
};
template <class T> __device__ float byConstructor(T x) { return Colour{x, 1}.level; }
__global__ void paint(int* p) { *p = byConstructor(*p); }
