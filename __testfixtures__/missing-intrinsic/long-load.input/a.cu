__global__ void exchange(long* flag) {
  flag[1] = __ldcg(flag);
  __syncthreads();
  flag[2] = __ldcg(flag);
}
