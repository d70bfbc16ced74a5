#include <hip/hip_runtime.h>
struct Usage { int tile_static; };
int bytes(Usage usage) { return usage.tile_static; }
