#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif
extern "C" SYCL_EXTERNAL float damped(float speed) { return speed * 0.9f; }
