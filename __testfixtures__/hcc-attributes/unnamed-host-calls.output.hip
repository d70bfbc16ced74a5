#include <hip/hip_runtime.h>
#include <algorithm>
#define restrict(...)
struct Vec {
  float x;
  __host__ __device__ Vec operator+(Vec other) const { return {x + other.x}; }
};
float doubled(Vec v) { return (v + v).x; }
struct Sum {
  float total;
  __host__ __device__ Sum() : total(0) {}
};
struct Job { Sum sum; };
float start() { Job job; return job.sum.total; }
__host__ __device__ inline bool is_less(int a, int b) { return a < b; }
void sort(int* p) { std::sort(p, p + 4, is_less); }
__host__ __device__ inline int twice(int x) { return 2 * x; }
int size = twice(4);
struct Lane {
  int index;
  __device__ Lane() : index(0) {}
  __device__ int operator+(int by) const { return index + by; }
};
__global__ void run(int* p) { *p = Lane() + 1; }
struct Negate {
  __host__ __device__ int operator()(int x) const { return -x; }
};
void negate(int* p) { std::transform(p, p + 4, p, Negate()); }
struct Square {
  __host__ __device__ int operator()(int x) const { return x * x; }
};
using Step = Square;
int four() { return Step()(2); }
struct Cursor {
  int* at;
  __host__ __device__ int operator*() const { return *at; }
  __host__ __device__ void operator++() { ++at; }
  __host__ __device__ bool operator!=(Cursor other) const { return at != other.at; }
};
struct Row {
  int* cells;
  __host__ __device__ Cursor begin() const { return {cells}; }
  __host__ __device__ Cursor end() const { return {cells + 2}; }
};
int first(Row row) {
  for (int cell : row) return cell;
  return 0;
}
struct Metres {
  float value;
  __host__ __device__ operator float() const { return value; }
};
Metres measure();
float length() { return measure(); }
__host__ __device__ inline int first_id() { return 1; }
struct Ticket { int id; Ticket() : id(first_id()) {} };
struct Cell { __host__ __device__ int get() const { return 0; } };
#define GET(cell) (cell).get()
int read(Cell* cell) { return GET(*cell); }
struct Base { __host__ __device__ Base(int) {} };
struct Heir : Base { using Base::Base; };
void make() { Heir heir(1); }
