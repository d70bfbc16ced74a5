#include <sys/uio.h>
struct Chunk { const void* iov_base; };
__device__ int kind(const void*) { return 0; }
__device__ int kind(void*) { return 1; }
__global__ void kinds(iovec theirs, Chunk ours, int* out) {
  out[0] = kind(static_cast<void*>(static_cast<char*>(theirs.iov_base) + 1));
  out[1] = kind(static_cast<const void*>(static_cast<const char*>(ours.iov_base) + 1));
}
