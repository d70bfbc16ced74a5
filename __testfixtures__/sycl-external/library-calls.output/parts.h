#pragma once
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif
float median(float* p);
float jitter();
float total(float* p);
float stamp();
SYCL_EXTERNAL float plain(float* p);
float noise();
float power(float x);
