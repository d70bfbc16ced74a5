struct Address {
  __device__ explicit operator unsigned() const { return 0; }
};
