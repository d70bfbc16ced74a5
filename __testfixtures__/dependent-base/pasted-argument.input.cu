#ifdef TRACING
#define TRACE(name) int traced_##name = 0
#else
#define TRACE(name) (void)name
#endif
template <class T> struct Cell { T value; };
template <class T> struct Sum : Cell<T> { __device__ void touch() { TRACE(value); } };
