#ifndef __HCC__
#define tile_static static
#endif
