#pragma once
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif
float passed(float* p);
float stored(float* p);
float library(float* p);
float overloaded(float* p);
float compared(float* p);
float element(float* p);
float looped(float* p);
float tested(float* p);
float dropped(float* p);
float cast(float* p);
float quad(float* p);
float packet(float* p);
SYCL_EXTERNAL float plain(float* p);
