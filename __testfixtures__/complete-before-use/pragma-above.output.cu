struct Ticket;
struct Ticket { int state; };
#pragma nv_exec_check_disable
template <class F> __host__ __device__ void advance(Ticket* t, F f) {
  t->state += 1;
  f();
}
struct H { void operator()() {} };
void h(Ticket* t) { advance(t, H()); }
