__global__ void overflows(uint32_t* p) {
  uint32_t low;
  ADD_LOW(low, p[0], p[1]);
  CARRY(p[2]);
}
