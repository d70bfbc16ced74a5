template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <class F> struct Reference { F f; void check() { f(0); } };
void fill(int* p) {
  auto set = [=](auto i) { p[i] = 1; };
  each<<<1, 1>>>(set);
  Reference<decltype(set)> reference{set};
  reference.check();
}
template <class F> void checked(F f) { Reference<F>{f}.check(); each<<<1, 1>>>(f); }
void fill_checked(int* p) { checked([=](auto i) { p[i] = 2; }); }
struct Callback { template <class F> Callback(F f) { f(0); } };
struct Task { Callback run; };
template <class F> void queued(F f) { Task task{f}; each<<<1, 1>>>(f); }
void fill_queued(int* p) { queued([=](auto i) { p[i] = 3; }); }
template <class F> void kept(F f, Callback& last) { last = f; each<<<1, 1>>>(f); }
void fill_kept(int* p, Callback& last) { kept([=](auto i) { p[i] = 4; }, last); }
template <class F> void listed(F f) { F all[2] = {f, f}; all[0](0); each<<<1, 1>>>(f); }
void fill_listed(int* p) { listed([=](auto i) { p[i] = 5; }); }
template <class F> void pointed(F f) { F* at = &f; (*at)(0); each<<<1, 1>>>(f); }
void fill_pointed(int* p) { pointed([=](auto i) { p[i] = 6; }); }
template <class F> void boxed(F f) { (*new F(f))(0); each<<<1, 1>>>(f); }
void fill_boxed(int* p) { boxed([=](auto i) { p[i] = 7; }); }
template <class F> void spelled(F f) { f.operator()(0); each<<<1, 1>>>(f); }
void fill_spelled(int* p) { spelled([=](auto i) { p[i] = 8; }); }
