#pragma once
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#define OWN_STUB
#endif
SYCL_EXTERNAL float mass();
#ifdef OWN_STUB
#undef SYCL_EXTERNAL
#endif
