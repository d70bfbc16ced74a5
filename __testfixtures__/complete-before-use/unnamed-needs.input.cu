struct Ticket;
template <int Step> __device__ void advance(Ticket* t) { t->state += Step; }
struct Receipt { enum { receiptId = __COUNTER__ }; };
struct Ticket { enum { ticketId = __COUNTER__ }; int state; };

struct Bag { int items[2]; };
template <class T> __device__ int* begin(T& bag) { return bag.items; }
template <class T> __device__ int* end(T& bag) { return bag.items + 2; }
struct Till;
template <int Step> __device__ void tip(Till* t) { t->total += Step; }
__device__ int* end(Bag& bag) { return bag.items + 1; }
struct Till {
  int total;
  __device__ void add(Bag& bag) { for (int item : bag) total += item; }
};
