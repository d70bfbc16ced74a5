__global__ void place(void* base, void** out, int offset) {
  out[0] = base + offset
#ifndef _UNPADDED
    + 16
#endif
    ;
  base += offset
#ifndef _UNPADDED
    + 16
#endif
    ;
#ifndef _UNPADDED
  base += 16;
#endif
  out[1] = base;
}
