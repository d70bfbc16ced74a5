#include <hip/hip_runtime.h>

#ifndef __CUDA_ARCH__
#include <map>
#endif
struct Record {
#ifndef __CUDA_ARCH__
  int rank() const { return 1; }
#endif
};
#ifndef __CUDACC__
std::map<int, int> cache;
int rankOf(Record record) { return record.rank(); }
#endif

#ifdef __CUDACC__
#include <cooperative_groups.h>
#endif
__host__ __device__ int lane() {
#ifdef __CUDA_ARCH__
  return cooperative_groups::this_thread_block().thread_rank();
#else
  return 0;
#endif
}
