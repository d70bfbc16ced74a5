__device__ __forceinline__ unsigned stamp() {
  unsigned time, rank;
  asm("mov.u32 %0, %%clock; mov.u32 %1, %%cluster_ctarank;" : "=r"(time), "=r"(rank));
  return time + rank;
}
__global__ void trace(unsigned* p) {
  unsigned start = stamp();
#if __CUDA_ARCH__ >= 900
  *p = start;
#endif
}
