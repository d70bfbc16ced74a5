__device__ int twice(int x) { return 2 * x; }
namespace lib {
namespace std {}
template <int (*F)(int)> __global__ void apply(int* p) { *p = F(*p); }
template <int (*F)(int)> void start(int* p) { apply<F><<<1, F == twice ? 64 : 32>>>(p); }
}
void run(int* p) { lib::start<twice>(p); }
template <int (*F)(int)> int passes() { return F != nullptr ? 2 : 1; }
int total() { return passes<twice>() + passes<nullptr>(); }
