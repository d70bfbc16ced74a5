struct Counter {
  __device__ Counter() : value(1) { value++; }
  int value;
};
__device__ int first;
struct Ticket {
  __device__ Ticket() : number(first) {}
  int number;
};
struct Tally {
  Counter counter;
};
struct Queue {
  Ticket ticket;
};

int count() { return Tally().counter.value; }
void queue() { Queue queue; }
