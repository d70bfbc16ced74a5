int nextId();
struct Ticket;
template <int Step> __device__ void advance(Ticket* t) { t->state += Step; }
int first = nextId();
struct Ticket { int state; static inline int second = nextId(); };
