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
