#ifdef ALT
#include <cooperative_groups.h>
#endif
template <class T> struct B { __device__ int sync(T) { return 1; } };
template <class Base, class G> struct D : Base { __device__ void f(G g) { sync(g); } };
struct None {};
__global__ void k(int* p) { D<B<int>, int>().f(*p); }
#ifdef ALT
__global__ void j() { D<None, cooperative_groups::thread_block>().f(cooperative_groups::this_thread_block()); }
#endif
