#define WEIGHT_OF(Type) constexpr int weight(Type) { return 2; }
constexpr int weight(long) { return 1; }
struct Ticket;
template <int Step> __device__ void advance(Ticket* t) { t->state[0] += Step; }
WEIGHT_OF(int)
struct Ticket { int state[weight(0)]; };
__global__ void run(Ticket* t) { advance<1>(t + 1); }
