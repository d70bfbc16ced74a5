struct Ticket;
struct Log;
__device__ Log* currentLog();
#ifdef TRACE
#define NOTE() currentLog()->count++
#else
#define NOTE()
#endif
template <int Step> __device__ void advance(Ticket* t) { t->state += Step; }
struct Log { int count; };
struct Ticket { int state; __device__ void touch() { NOTE(); } };
