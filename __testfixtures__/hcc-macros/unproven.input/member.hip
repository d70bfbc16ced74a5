struct Options {
#ifndef __HCC__
  int threads;
#endif
};
int threads_of(Options options) { return options.threads; }
