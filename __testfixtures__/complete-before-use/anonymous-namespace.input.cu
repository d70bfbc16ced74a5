struct Ticket;
namespace {
template <int Step> __device__ void advance(Ticket* t) { t->state += Step; }
}
struct Ticket { int state; };
__global__ void reset(::Ticket* t) {}

struct Link;
template <int N> __device__ int ahead(Link* link) { return link->at + N; }
extern "C" {
struct Link { int at; friend __device__ int peek(Link*); };
}
