struct Ticket;
namespace {
template <int Step> __device__ void advance(Ticket* t) { t->state += Step; }
}
struct Ticket { int state; };
__global__ void reset(::Ticket* t) {}
