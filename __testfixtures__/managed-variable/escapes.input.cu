#define UNIFIED __device__ __managed__
UNIFIED int total;
__managed__ int table[4];
__global__ void publish(int** out) {
  total = 3;
  *out = table;
}
int result() { return total; }
__managed__ int grid[4][4];
struct Log { int length; char text[64]; };
__managed__ Log logbook;
namespace stats { __managed__ int hits; }
__managed__ int slot;
__device__ int& current() { return slot; }
__global__ void share(void** out) { out[0] = grid[1]; out[1] = logbook.text; out[2] = &stats::hits; }
#define ADDRESS(x) (&(x))
struct Pool { int items[8]; __device__ int* take() { return items; } };
struct View { int* at; __device__ View(int& item) : at(&item) {} };
__device__ void keep(int** out, int& item) { *out = &item; }
__device__ void relay(int& item, int** out) { keep(out, item); }
__managed__ int passed;
__managed__ int bound;
__managed__ int chosen;
__managed__ int expanded;
__managed__ int viewed;
__managed__ int captured;
__managed__ Pool pool;
__global__ void hand(int** out, int other) {
  relay(passed, out);
  auto&& first = bound;
  int& second = other ? chosen : first;
  out[1] = ADDRESS(expanded);
  View view(viewed);
  [&](int& item) { out[2] = &item; }(captured);
  out[3] = other ? pool.take() : other > 1 ? view.at : &second;
}
