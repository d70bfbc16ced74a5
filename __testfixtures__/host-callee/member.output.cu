struct Semaphore {
  static constexpr unsigned idle{1u << 20};
  __host__ __device__ Semaphore() : value{idle} {}
  __host__ __device__ Semaphore(unsigned first) : value{first} {}
  unsigned value;
};
struct Index {
  __device__ Index() : value(0) {}
  int value;
};
struct Memory {
  Memory() {}
};
struct Queue {
  using Lock = Semaphore;
  Lock lock;
  Lock spare{7};
  Index* indices;
};
template <class... Parts> struct Manager {};
template <class First, class... Rest> struct Manager<First, Rest...> {
  Memory memory;
  First first;
  Manager<Rest...> rest;
};

unsigned start() {
  Manager<Queue, Queue> manager;
  return manager.first.lock.value;
}
