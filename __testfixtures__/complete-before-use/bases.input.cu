struct Base { int id; }; struct Pad { int pad; }; struct Ticket;
__device__ int kind(void*) { return 0; }
__device__ int kind(Base*) { return 1; }
template <int S> __device__ void advance(Ticket* t) { t->state += S; }
__device__ int kindOf(Ticket* t) { return kind(t); }
struct Ticket : Pad, Base { int state; };
__global__ void k(Ticket* t) { advance<1>(t); t->id = kindOf(t); }
