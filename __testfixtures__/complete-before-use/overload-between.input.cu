struct Key { int v; };
template <class T> __device__ constexpr int width(T) { return 1; }
template <class T> struct Buffer { char v[width(T{})]; };
struct Ticket;
template <int S> __device__ void advance(Ticket* t) { t->state += S; }
__host__ __device__ constexpr int width(Key) { return 16; }
struct Ticket { Buffer<Key> b; int state; };
__global__ void k(Ticket* t) { advance<1>(t); }
