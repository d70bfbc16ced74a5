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
