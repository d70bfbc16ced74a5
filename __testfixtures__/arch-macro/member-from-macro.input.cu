#define GETTER(name) int get_##name() const { return name; }
struct Box {
  int width;
#ifndef __CUDA_ARCH__
  GETTER(width)
#endif
};
#ifdef __HIPCC__
int measure(Box box) { return box.get_width(); }
#endif
#define COUNTER(name) int name##_count;
struct Tally {
#ifndef __CUDA_ARCH__
  COUNTER(host)
#endif
#ifdef __HIPCC__
  int total() const { return host_count; }
#endif
};
struct Named { int id; };
struct Item
#ifndef __CUDA_ARCH__
    : Named
#endif
{};
#ifdef __HIPCC__
int id_of(Item item) { return item.id; }
#endif
struct Handle {
#ifdef __CUDA_ARCH__
  __attribute__((device)) Handle() { id = 1; }
#else
  Handle() = default;
#endif
  unsigned id;
};
#ifdef __HIPCC__
#include <hip/hip_runtime.h>
__device__ Handle current;
#endif
