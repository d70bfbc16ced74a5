struct Scheme {
  __host__ __device__ Scheme();
  static Scheme local();
  int match;
};
__host__ __device__ Scheme::Scheme() : match(1) {}
Scheme Scheme::local() { return Scheme(); }
