struct Counted { int count = 0; };
template <class T> __global__ void stage(T* p) {
  __shared__ T staged[4];
  staged[threadIdx.x] = p[0];
  __syncthreads();
  p[1] = staged[0];
}
template __global__ void stage(Counted*);
