struct Plain { int cost(int) { return 1; } };
struct Tuned : Plain { using Plain::cost; int cost(int) { return 5; } };
__host__ __device__ inline int costOf(Tuned tuned) { return tuned.cost(1); }
__global__ void price(int* p) { *p = costOf(Tuned()); }
