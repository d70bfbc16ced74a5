#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif
static const float time = 2;
SYCL_EXTERNAL float step(float v) { return v * time; }
