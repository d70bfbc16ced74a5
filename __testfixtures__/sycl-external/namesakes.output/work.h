#pragma once
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif
int roll(int n);
int stamp(int n);
int seed(int n);
SYCL_EXTERNAL int twice(int n);
SYCL_EXTERNAL int thrice(int n);
SYCL_EXTERNAL int square(int n);
