struct Ticket; // Defined below.

/** Moves a ticket on. */
template <int Step> __device__ void advance(Ticket* t) { t->state += Step; }

// Data

// One place in the queue.
// It starts at zero.
struct Ticket {
  int state;
}; // Four bytes.
__global__ void next(Ticket* t) { advance<1>(t); }
