struct Job {
  int size;
  template <class F> Job(F count) : size(count()) {}
};
__global__ void run(Job) {}
__global__ void keep(void (*callback)(int), void (**out)(int)) { *out = callback; }

int total;
void start(void (**out)(int)) {
  run<<<1, 1>>>(Job([] { return total; }));
  keep<<<1, 1>>>([](int i) { total += i; }, out);
}

struct Task {
  int count;
  template <class F> Task(F f) : count(f()) {}
};
template <class T> __global__ void take(T task) {}
void start() { take<<<1, 1>>>(Task([] { return 3; })); }

template <class T> __global__ void mixed(T value, Task task) {}
void startMixed() {
  mixed<<<1, 1>>>(1, [] { return 3; });
  auto count = [] { return 4; };
  mixed<<<1, 1>>>(1.f, count);
}
