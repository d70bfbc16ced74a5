#pragma once
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif
struct Length {
  SYCL_EXTERNAL Length(float value);
  Length(const char* text, int size);
  float value;
};
struct Metres : Length { using Length::Length; };
struct Span { Length from, to; };
float rounded(float value);
SYCL_EXTERNAL float middle(Length a, Length b);
