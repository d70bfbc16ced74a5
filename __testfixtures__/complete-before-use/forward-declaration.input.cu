struct Node { char c; };
namespace app {
struct Ticket;
template <int Step> __device__ void advance(Ticket* t) { t->state += Step; }
struct Node;
struct Ticket { int state; Node* next; };
struct Node { int value; };
}
