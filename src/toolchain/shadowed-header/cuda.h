// Gives clang's own headers the toolkit's cuda.h, and the unit the one that its include path leads to.
#ifndef CLANGIFY_UNIT_HAS_STARTED
#pragma clang system_header
#include CLANGIFY_TOOLKIT_CUDA_H
#else
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgnu-include-next"
#include_next <cuda.h>
#pragma clang diagnostic pop
#endif
