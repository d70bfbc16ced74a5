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

struct Step {
  __device__ Step(int first) : value(first) { value++; }
  int value;
};
template <class T> int start() {
  const T step(2);
  return step.value;
}
int second() { return start<Step>(); }
