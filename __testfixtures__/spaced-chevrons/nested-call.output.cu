template <class T> struct Crate {
  int size() const { return 1; }
};
__global__ void boxed() {}
void launch() { boxed <<<1, Crate<Crate<Crate<int> > >().size() >>>(); }
