#pragma once
#ifdef SYCL_EXTERNAL
#define SYCL_HAS_EXTERNAL
#else
#define SYCL_EXTERNAL
#endif
