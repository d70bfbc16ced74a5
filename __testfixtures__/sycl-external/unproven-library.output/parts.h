#pragma once
#ifdef SYCL_LANGUAGE_VERSION
#include <sycl/sycl.hpp>
#elif !defined(SYCL_EXTERNAL)
#define SYCL_EXTERNAL
#endif
float seed();
float pick(int i);
float jitter();
float twice(float x);
float locked(float x);
float checked(float x);
float flagged(float x);
float turn(float x);
float rounded(float x);
float mapped(struct Table* t);
float hooked(struct Table* t);
SYCL_EXTERNAL float plain(float* p);
