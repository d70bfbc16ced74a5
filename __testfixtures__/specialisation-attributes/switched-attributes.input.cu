template <class T>
#ifdef USE_GPU
__host__ __device__
#endif
T scaled(T x) { return x; }
template <> int scaled<int>(int x) { return 2 * x; }

template <class T> T zero();
template <>
#ifdef USE_GPU
__host__ __device__
#endif
int zero<int>() { return 0; }
