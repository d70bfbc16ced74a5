#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#endif
#include <cstdio>
#include <stdexcept>
#include <string>

#ifdef __CUDA_ARCH__
#define FAIL(message) printf("%s\n", message)
#else
#define FAIL(message) throw std::runtime_error(message)
#endif

void load(const std::string& name) { FAIL("no file " + name); }
