#include <hip/hip_runtime.h>
#include <hip/hip_ext.h>
hipError_t (*launcher)(hipFunction_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, size_t, hipStream_t,
                       void**, void**, hipEvent_t, hipEvent_t) = hipHccModuleLaunchKernel;
