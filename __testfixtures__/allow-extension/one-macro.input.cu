#define RAISE(flag) flag++
__global__ void first(bool* flags) { RAISE(flags[0]); }
__global__ void second(bool* flags) { RAISE(flags[1]); }
__global__ void third(bool* flags) { RAISE(flags[2]); }
__global__ void clear(bool* flags) { flags[0] = false; }
