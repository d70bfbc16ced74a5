#ifndef __HIP__
#define tile_static static
#endif
float* tile() {
  tile_static float values[64];
  return values;
}
