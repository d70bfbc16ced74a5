template <class F> __global__ void each(F f) { f(threadIdx.x); }

void byReference(int* p, int n) {
  each<<<1, 32>>>([&](int i) { p[i] = n; });
  each<<<1, 32>>>([p, &n](int i) { p[i] = n; });
}

class Grid {
  int* cells;
  void hidden(int* p) { each<<<1, 32>>>([=](int i) { p[i] = 0; }); }

public:
  Grid(int* p) { each<<<1, 32>>>([=](int i) { p[i] = 0; }); }
  void clear() { each<<<1, 32>>>([=](int i) { cells[i] = 0; }); }
};

auto deduced(int* p) { each<<<1, 32>>>([=](int i) { p[i] = 0; }); }
template <class... T> void pack(T*... p) { each<<<1, 32>>>([=](int i) { ((p[i] = 0), ...); }); }

void others(int* p) {
  [&](auto) { each<<<1, 32>>>([=](int i) { p[i] = 0; }); }(1);
  each<<<1, 32>>>([=](int i) { if constexpr (sizeof(int) == 4) p[i] = 0; });
  auto both = [=](auto i) { p[i] = 0; };
  each<<<1, 32>>>(both);
  both(0);
}

template <class F> void anywhere(F f) {
#ifdef USE_GPU
  each<<<1, 32>>>(f);
#else
  f(0);
#endif
}
void configured(int* p) { anywhere([=](int i) { p[i] = 0; }); }
void nothingCaptured() { each<<<1, 32>>>([&](int) {}); }
void localClass(int* p) { struct Step { int by; }; Step step{1}; each<<<1, 32>>>([=](int i) { p[i] = step.by; }); }
void advanced(int n) { auto next = [n](int) mutable { return ++n; }; next(0); each<<<1, 32>>>(next); }
struct Dice { mutable int state; __host__ __device__ int roll() const { return ++state; } };
void rolled(Dice dice) { auto next = [dice](int) { return dice.roll(); }; next(0); each<<<1, 32>>>(next); }
void localEnum(int* p) { enum Mode { Off, On }; Mode mode = On; each<<<1, 32>>>([=](int i) { p[i] = mode; }); }
void deduced(int* p) { struct Step { int by; }; auto step = Step{1}; each<<<1, 32>>>([=](int i) { p[i] = step.by; }); }
void unnamed(int* p) { struct { int by; } step{1}; each<<<1, 32>>>([=](int i) { p[i] = step.by; }); }
