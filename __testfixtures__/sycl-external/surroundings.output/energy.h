#pragma once
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif
SYCL_EXTERNAL float energy(float mass);
SYCL_EXTERNAL float force(float mass);
