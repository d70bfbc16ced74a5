// The rest of CUDA's runtime, for one device whose memory is the host's and whose work is done when a call returns.
#include <cstdlib>
#include <cstring>
#include <cuda_runtime_api.h>

namespace {
constexpr size_t ALIGNMENT = 256, MEMORY = size_t(8) << 30;

cudaError_t allocate(void** memory, size_t size) {
  *memory = size <= MEMORY ? std::aligned_alloc(ALIGNMENT, (size / ALIGNMENT + 1) * ALIGNMENT) : nullptr;
  if (!*memory) return cudaErrorMemoryAllocation;
  std::memset(*memory, 0, size);
  return cudaSuccess;
}

template <class T, class U> cudaError_t answer(T* result, U value) { return *result = T(value), cudaSuccess; }

cudaDeviceProp properties() {
  cudaDeviceProp device = {"Simulator"};
  device.major = 9, device.multiProcessorCount = 2, device.warpSize = 32, device.clockRate = device.memoryClockRate = 1000000;
  device.totalGlobalMem = MEMORY, device.totalConstMem = 64 << 10, device.l2CacheSize = 1 << 20, device.memoryBusWidth = 256;
  device.sharedMemPerBlock = 48 << 10, device.sharedMemPerBlockOptin = device.sharedMemPerMultiprocessor = 227 << 10;
  device.regsPerBlock = device.regsPerMultiprocessor = 64 << 10, device.maxBlocksPerMultiProcessor = 32;
  device.maxThreadsPerBlock = device.maxThreadsDim[0] = device.maxThreadsDim[1] = 1024, device.maxThreadsDim[2] = 64;
  device.maxThreadsPerMultiProcessor = 2048, device.maxGridSize[0] = 0x7fffffff, device.maxGridSize[1] = device.maxGridSize[2] = 0xffff;
  device.unifiedAddressing = device.managedMemory = device.canMapHostMemory = device.concurrentKernels = 1;
  return device;
}
}  // namespace

cudaError_t cudaMalloc(void** memory, size_t size) { return allocate(memory, size); }
cudaError_t cudaMallocHost(void** memory, size_t size) { return allocate(memory, size); }
cudaError_t cudaHostAlloc(void** memory, size_t size, unsigned) { return allocate(memory, size); }
cudaError_t cudaMallocManaged(void** memory, size_t size, unsigned) { return allocate(memory, size); }
cudaError_t cudaMallocAsync(void** memory, size_t size, cudaStream_t) { return allocate(memory, size); }
cudaError_t cudaMallocPitch(void** memory, size_t* pitch, size_t width, size_t height) {
  return allocate(memory, (*pitch = (width + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT) * height);
}
cudaError_t cudaFree(void* memory) { return std::free(memory), cudaSuccess; }
cudaError_t cudaFreeHost(void* memory) { return cudaFree(memory); }
cudaError_t cudaFreeAsync(void* memory, cudaStream_t) { return cudaFree(memory); }
cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned) { return answer(device, host); }
cudaError_t cudaMemGetInfo(size_t* free, size_t* total) { return *free = MEMORY, answer(total, MEMORY); }

cudaError_t cudaMemset(void* to, int byte, size_t size) { return std::memset(to, byte, size), cudaSuccess; }
cudaError_t cudaMemsetAsync(void* to, int byte, size_t size, cudaStream_t) { return cudaMemset(to, byte, size); }
cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind) { return std::memmove(to, from, size), cudaSuccess; }
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind, cudaStream_t) { return cudaMemcpy(to, from, size, kind); }
cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height, cudaMemcpyKind) {
  for (size_t row = 0; row < height; row++)
    std::memcpy(static_cast<char*>(to) + row * to_pitch, static_cast<const char*>(from) + row * from_pitch, width);
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }
cudaError_t cudaGetDevice(int* device) { return answer(device, 0); }
cudaError_t cudaDriverGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* device, int) { return answer(device, properties()); }
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int) {
  const cudaDeviceProp device = properties();
  switch (attribute) {
    case cudaDevAttrComputeCapabilityMajor: return answer(value, device.major);
    case cudaDevAttrMultiProcessorCount: return answer(value, device.multiProcessorCount);
    case cudaDevAttrWarpSize: return answer(value, device.warpSize);
    case cudaDevAttrClockRate: return answer(value, device.clockRate);
    case cudaDevAttrMaxThreadsPerBlock: return answer(value, device.maxThreadsPerBlock);
    case cudaDevAttrMaxThreadsPerMultiProcessor: return answer(value, device.maxThreadsPerMultiProcessor);
    case cudaDevAttrMaxGridDimX: return answer(value, device.maxGridSize[0]);
    case cudaDevAttrMaxSharedMemoryPerBlock: return answer(value, device.sharedMemPerBlock);
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return answer(value, device.sharedMemPerBlockOptin);
    default: return answer(value, 0);
  }
}
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void*, int, size_t) { return answer(blocks, 1); }
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void*, int, size_t, unsigned) { return answer(blocks, 1); }
const char* cudaGetErrorName(cudaError_t error) { return error == cudaSuccess ? "cudaSuccess" : "cudaErrorUnknown"; }
const char* cudaGetErrorString(cudaError_t error) { return error == cudaSuccess ? "no error" : "an error"; }

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return answer(stream, cudaStreamPerThread); }
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned) { return cudaStreamCreate(stream); }
cudaError_t cudaEventCreate(cudaEvent_t* event) { return answer(event, nullptr); }
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned) { return cudaEventCreate(event); }
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t, cudaEvent_t) { return answer(milliseconds, 1); }

#define NOTHING_TO_DO(NAME, ...) cudaError_t NAME(__VA_ARGS__) { return cudaSuccess; }
NOTHING_TO_DO(cudaSetDevice, int)
NOTHING_TO_DO(cudaSetDeviceFlags, unsigned)
NOTHING_TO_DO(cudaDeviceReset)
NOTHING_TO_DO(cudaDeviceSynchronize)
NOTHING_TO_DO(cudaThreadSynchronize)
NOTHING_TO_DO(cudaDeviceSetLimit, cudaLimit, size_t)
NOTHING_TO_DO(cudaDeviceSetCacheConfig, cudaFuncCache)
NOTHING_TO_DO(cudaFuncSetCacheConfig, const void*, cudaFuncCache)
NOTHING_TO_DO(cudaFuncSetAttribute, const void*, cudaFuncAttribute, int)
NOTHING_TO_DO(cudaHostRegister, void*, size_t, unsigned)
NOTHING_TO_DO(cudaHostUnregister, void*)
NOTHING_TO_DO(cudaStreamSynchronize, cudaStream_t)
NOTHING_TO_DO(cudaStreamQuery, cudaStream_t)
NOTHING_TO_DO(cudaStreamWaitEvent, cudaStream_t, cudaEvent_t, unsigned)
NOTHING_TO_DO(cudaStreamDestroy, cudaStream_t)
NOTHING_TO_DO(cudaEventRecord, cudaEvent_t, cudaStream_t)
NOTHING_TO_DO(cudaEventSynchronize, cudaEvent_t)
NOTHING_TO_DO(cudaEventQuery, cudaEvent_t)
NOTHING_TO_DO(cudaEventDestroy, cudaEvent_t)
