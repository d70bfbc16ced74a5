struct Ctx {
#ifdef __NVCC__
  void* stream = 0;
#endif
  int n = 0; };
void init(Ctx&);
