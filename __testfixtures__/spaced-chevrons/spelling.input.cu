#define LAUNCH(kernel, n, ...) kernel << < (n + 63) >> 6, 64 >> > (__VA_ARGS__)
#define READ_SPECIAL(name, out) asm volatile("mov.u32 %0, %" #name ";" : "=r"(out))
#define READ_OPERAND(number, out, in) asm("mov.u32 %0, %" #number ";" : "=r"(out) : "r"(in))
#define READ_WARP "mov.u32 %0, %warpid;"
#define FAST register
#define STORE(p, x) asm volatile("st.global.u32 [%0], %1;" ::"l"(p) "r"(x) : "memory")

template <class T> struct Box { T value; };
template <class T> int operator<<(Box<T> box, int by) { return box.value << by; }
template int operator<< <int>(Box<int>, int);
Box<Box<Box<int> > > nested();

__device__ unsigned swapHalves(register unsigned x) {
  asm("{ .reg .u16 %lo, %hi;\n\t"
      "mov.b32 {%lo,%hi}, %0; mov.b32 %0, {%hi,%"
      "lo}; }" : "+r"(x));
  return x;
}

template <class T> __global__ void probe(unsigned* p) {
  unsigned register a, b;  // a register each
  FAST unsigned c;
  READ_SPECIAL(laneid, a);
  READ_OPERAND(1, b, a);
  asm volatile(READ_WARP : "=r"(c));
  asm volatile(R"(mov.u32 %0, %tid.x;)" : "=r"(p[1]));
  asm volatile("mov.u32 %0, %" "%smid;" : "=r"(p[2]));
  asm volatile("{ .reg .u32 t; mov.u32 t, %clock; }");
  asm volatile("{ .reg .u32 t; mov.u32 t, %clock; }" ::: "memory");
  asm("add.u32 %0, %1, %2;" : "=r"(a) : "r"(a ? b : c)
                                        "r"(c));
  STORE(p, swapHalves(a) % 3);
}

void run(unsigned* p, int n) {
  LAUNCH(probe<int>, n, p);
  probe<Box<int> > <<<1, 1>> >(p);
  probe<char> << <1, sizeof(Box<int>)>>>(p);
#ifdef __x86_64__
  register long pinned asm("r10") = n;
  asm volatile("incl %k0" : "+r"(pinned));
#endif
}

#if 0
register prose << < here >> > ();
#endif

template <class T> struct Crate { static const int size = 1; };
__global__ void boxed() {}
void launch_boxed() { boxed << <Crate<Crate<Crate<int> > >::size, 64>> >(); }
