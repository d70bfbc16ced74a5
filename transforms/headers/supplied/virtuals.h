// clang's tables of virtual functions name these. nvcc has a null pointer there, so a call ends the kernel too.
extern "C" {
__attribute__((weak)) __device__ void __cxa_pure_virtual() { __builtin_trap(); }
__attribute__((weak)) __device__ void __cxa_deleted_virtual() { __builtin_trap(); }
}
