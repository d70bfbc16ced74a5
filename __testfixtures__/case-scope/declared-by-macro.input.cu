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
#ifndef MODE
#define MODE 1
#endif
#define JOIN(a, b) a##b
#define STEP(mode) JOIN(step, mode)
#define step1(x) (x)
#define step3(x) (bias = 2, x + bias)
__global__ void pasted(int* p) {
  switch (*p) {
    case 0: int bias = p[1]; p[2] = bias; break;
    case 1: p[2] = STEP(MODE)(p[3]); break;
  }
}
