#pragma once
#ifndef SYCL_LANGUAGE_VERSION
#define SYCL_EXTERNAL
#endif
float energy(float m);
