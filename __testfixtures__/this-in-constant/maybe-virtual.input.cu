struct Grid {
#if __cpp_if_constexpr
#define IF_CONSTEXPR if constexpr
  static constexpr __device__ int rank() { return 2; }
#else
#define IF_CONSTEXPR if
  virtual __device__ int rank() { return 2; }
#endif
  __device__ int corners() { IF_CONSTEXPR (this->rank() == 2) return 4; else return 8; }
};
