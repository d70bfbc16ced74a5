struct Ticket; // Defined below.

// One place in the queue.
// It starts at zero.
struct Ticket {
  int state;
}; // Four bytes.
/** Moves a ticket on. */
template <int Step> __device__ void advance(Ticket* t) { t->state += Step; }

// Data

__global__ void next(Ticket* t) { advance<1>(t); }
