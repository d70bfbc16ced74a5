struct Bytes { long count; };
struct View { void* data; long count; };
typedef void* Raw; inline View operator+(Raw p, Bytes size) { return {p, size.count}; }
#ifdef _TYPED
typedef Bytes extent;
#else
typedef long extent;
#endif
auto view(void* p, extent n) { return p + n; }
void* skip(void* p, long n) { return p + n; }
