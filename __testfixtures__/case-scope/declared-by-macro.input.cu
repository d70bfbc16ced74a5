#ifdef TRACE
#define COUNTER(name) int name
#define COUNT(name) name = p[5], p[6] = name
#else
#define COUNTER(name)
#define COUNT(name)
#endif
__global__ void step(int* p) {
  switch (*p) {
    case 0: COUNTER(ticks); int next = p[1]; p[2] = next; break;
    case 1: COUNT(ticks); break;
  }
}
