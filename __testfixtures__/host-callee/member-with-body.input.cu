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

struct Width {
  __device__ Width(int) : bytes(4) {}
  Width(long) : bytes(8) {}
  int bytes;
};
template <class T> struct Column {
  __device__ Column(int first) : width(first) {}
  T width;
};
template <class T> int bytes() { return Column<T>(1).width.bytes; }
int third() { return bytes<Width>(); }

struct Range {
  __device__ Range(int) : kind(1) {}
  __device__ Range(double, int = 0) : kind(2) {}
  int kind;
};
template <class T> int kinds() { return T(1, 1).kind * 10 + T(1).kind; }
int fourth() { return kinds<Range>(); }
