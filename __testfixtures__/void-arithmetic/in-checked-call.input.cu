#include <assert.h>
#include <stdio.h>
#include <string.h>
void fail(const char* call, int line);
#define CHECK(call) do { cudaError_t status = (call); if (status != cudaSuccess) fail("", __LINE__); } while (0)
#define CUDA_CALL(call) do { if ((call) != cudaSuccess) fail(#call, __LINE__); } while (0)
#define checkCudaErrors(call) CUDA_CALL(call)
struct Buffer { void* data; size_t used; };
void upload(void* device, const void* host, Buffer& buffer, size_t offset) {
  CHECK(cudaMemcpy(device + offset, host + offset, 4, cudaMemcpyHostToDevice));
  CUDA_CALL(cudaMemset(buffer.data + buffer.used + 4, 0, 4));
  checkCudaErrors(cudaMemset((char*)(device + offset), 0, 4));
  assert(memcmp(host + 4, host, 4));
}
