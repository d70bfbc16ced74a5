#pragma once
#ifdef PRIVATE_COPY
#define LINKAGE static
#else
#define LINKAGE extern
#endif
LINKAGE float energy(float m);
