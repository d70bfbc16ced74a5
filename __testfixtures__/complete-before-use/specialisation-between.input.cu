template <class T> struct Traits { static const int n = 1; };
template <class T> struct Buffer { T v[Traits<T>::n]; };
struct Ticket;
template <int S> __device__ void advance(Ticket* t) { t->state += S; }
template <class T> struct Traits<T*> { static const int n = 4; };
struct Ticket { Buffer<int*> b; int state; };
__global__ void k(Ticket* t) { advance<1>(t); }
