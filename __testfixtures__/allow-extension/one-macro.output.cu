#define RAISE(flag) flag++
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wincrement-bool"
#endif
__global__ void first(bool* flags) { RAISE(flags[0]); }
__global__ void second(bool* flags) { RAISE(flags[1]); }
__global__ void third(bool* flags) { RAISE(flags[2]); }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
__global__ void clear(bool* flags) { flags[0] = false; }
