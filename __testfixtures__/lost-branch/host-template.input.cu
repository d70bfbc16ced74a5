template <class T> T capped(T n) {
#ifdef __NVCC__
  return min(n, T(7));
#else
  return n < 7 ? n : 7;
#endif
}
