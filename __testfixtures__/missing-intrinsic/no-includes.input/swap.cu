__global__ void swap_bytes(unsigned* words) { words[0] = __nv_bswap32(words[1]); }
